//! A first line that shows whether a file is still as a command wrote it.

use xxhash_rust::xxh3::xxh3_64;

use crate::text::Source;

pub(super) struct Seal {
    /// What starts a comment in the file.
    pub comment: &'static str,
    pub command: &'static str,
    /// What the line tells whoever would edit the file.
    pub advice: &'static str,
}

impl Seal {
    /// The line, less the hash of the rest.
    fn mark(&self) -> String {
        format!("{} Written by `{}`. {} ", self.comment, self.command, self.advice)
    }

    pub fn put_on(&self, body: &str) -> String {
        format!("{}{}\n{body}", self.mark(), hash_of(body))
    }

    /// Why a file must be left alone, if it must.
    pub fn reason_to_keep(&self, file: &[u8]) -> Option<String> {
        let source = Source::decode(file);
        let text = source.text();
        let marked = text.trim_start_matches('\u{feff}').strip_prefix(&self.mark());
        match marked.and_then(|rest| rest.split_once('\n')) {
            Some((hash, body)) if hash.trim_end() == hash_of(body) => None,
            Some(_) => Some(format!("has been edited since `{}` wrote it", self.command)),
            None => Some(format!("was not written by `{}`", self.command)),
        }
    }
}

/// Version control may change line ends, so they do not count.
fn hash_of(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.replace('\r', "").as_bytes()))
}
