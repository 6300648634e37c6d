//! Files for tests and for the fuzzer: each `/src/NAME` has the output `/out/NAME`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::files::{Files, Pair, Side};
use super::script::Line;
use crate::options::{Layout, Options};
use crate::rewrite::rewrite;
use crate::symbols::Project;

/// A clone has the same files.
#[derive(Clone, Default)]
pub(super) struct Memory(pub Rc<RefCell<BTreeMap<String, Output>>>);

pub(super) struct Output {
    pub text: String,
    pub is_stale: bool,
}

impl Memory {
    pub fn write(&self, name: &str, text: &str) {
        self.0.borrow_mut().insert(format!("/out/{name}"), Output { text: text.to_owned(), is_stale: false });
    }
}

impl Files for Memory {
    fn spelling(&self, path: &str) -> Option<String> {
        self.pair(path).map(|_| path.to_owned())
    }

    fn pair(&self, path: &str) -> Option<(Side, Pair)> {
        let (side, name) = match path.split_at_checked("/src/".len())? {
            ("/src/", name) => (Side::Source, name),
            ("/out/", name) => (Side::Output, name),
            _ => return None,
        };
        let pair =
            Pair { source: format!("/src/{name}"), output: format!("/out/{name}"), module: name.replace(".as", "") };
        self.0.borrow().contains_key(&pair.output).then_some((side, pair))
    }

    fn read(&self, pair: &Pair) -> Option<String> {
        Some(self.0.borrow().get(&pair.output)?.text.clone())
    }

    fn is_stale(&mut self, pair: &Pair) -> bool {
        self.0.borrow().get(&pair.output).is_none_or(|output| output.is_stale)
    }

    fn locate(&mut self, _: &Pair, positions: &[(Line, i32)]) -> Vec<Option<(Line, i32)>> {
        vec![None; positions.len()]
    }
}

pub(super) fn rewritten(source: &str, layout: Layout) -> String {
    let options = Options { layout, ..Options::default() };
    let result = rewrite("Gate.as", source.as_bytes(), &options, &Project::default());
    let output = result.output().unwrap_or_else(|| panic!("{:#?}", result.diagnostics()));
    String::from_utf8_lossy(output).into_owned()
}
