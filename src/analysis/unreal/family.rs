//! Whether `this` may be one object in the methods of two classes.

use crate::analysis::context::File;

/// The paths of a class and of its bases in script. The last may be in a script that is not saved yet.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Family(Vec<String>);

impl Family {
    pub fn of(file: File<'_>, class: &str) -> Self {
        let ancestors = file.symbols.ancestors(&file.symbols.global_type(class), |_| None);
        let bases = ancestors.classes().filter(|base| base.is_from_script()).map(|base| base.path());
        let unknown = ancestors.undeclared.iter().map(ToString::to_string);
        Self([class.to_owned()].into_iter().chain(bases.chain(unknown).filter(|base| base != class)).collect())
    }

    pub fn class(&self) -> &str {
        &self.0[0]
    }

    pub fn is_related_to(&self, other: &Self) -> bool {
        self.0.contains(&other.0[0]) || other.0.contains(&self.0[0])
    }
}
