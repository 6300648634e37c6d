//! The text of the file, and whether an existing one may be replaced.

use super::declarations::ApiDeclarations;
use crate::project::seal::Seal;

const SEAL: Seal = Seal { comment: "//", command: "asl api", advice: "Put your own declarations in a second file." };

/// Why a file with these contents must be left alone, if it must.
pub(crate) fn reason_to_keep(old: &[u8]) -> Option<String> {
    SEAL.reason_to_keep(old)
}

pub(crate) fn file_text(declarations: &ApiDeclarations) -> String {
    SEAL.put_on(&declarations.to_string())
}
