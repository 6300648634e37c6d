//! The methods that must be renamed together: overrides, and the two accessors of a property.

use std::collections::{BTreeMap, BTreeSet};

use super::corrections::{Renaming, without_verb};
use super::document::Document;
use crate::options::Options;
use crate::symbols::{Project, Symbol};

/// A method that a renaming leaves out, though it renames another of its family.
pub(crate) struct Relative {
    pub path: String,
    pub offset: usize,
    pub new_name: String,
}

struct Method {
    path: String,
    offset: usize,
    name: String,
    /// The furthest class of script that has it, and its name, which for an accessor is its property's.
    family: (String, String),
}

/// An error says why a relative can have no new name.
pub(crate) fn relatives(renaming: &Renaming, options: &Options, project: &Project) -> Result<Vec<Relative>, String> {
    let names: BTreeSet<_> = renaming.words.keys().flat_map(|word| with_accessors(word)).collect();
    let paths: BTreeSet<_> = names.iter().flat_map(|name| project.mentioning(name, "")).collect();
    let documents = paths.into_iter().map(|path| Document::new(path, project.text_of(path), options.clone()));
    let (renamed, others): (Vec<_>, Vec<_>) = documents
        .flat_map(|document| document.methods_named(&names, project))
        .partition(|method| renaming.places.contains(&(method.path.clone(), method.offset)));
    let old_names: BTreeMap<_, _> = renamed.iter().map(|method| (&method.family, &method.name)).collect();

    let mut found = Vec::new();
    for Method { path, offset, name, family } in others {
        let Some((old, new)) = old_names.get(&family).and_then(|&old| renaming.words.get_key_value(old)) else {
            continue;
        };
        let new_name = match without_verb(new) {
            _ if name == *old => new.clone(),
            Some(property) => format!("{}{property}", &name[..name.len() - family.1.len()]),
            None => return Err(format!("`{name}` belongs with `{old}`, so the new name must keep its first word")),
        };
        found.push(Relative { path, offset, new_name });
    }
    Ok(found)
}

fn with_accessors(name: &str) -> Vec<String> {
    match without_verb(name) {
        Some(property) => vec![format!("Get{property}"), format!("Set{property}")],
        None => vec![name.to_owned()],
    }
}

fn family_name<'a>(method: &'a Symbol<'_>) -> &'a str {
    without_verb(&method.name).filter(|_| method.has_word("property")).unwrap_or(&method.name)
}

impl Document {
    fn methods_named(&self, names: &BTreeSet<String>, project: &Project) -> Vec<Method> {
        let ids = self.script.outline.holding(self.script.find(names.iter().map(String::as_str)));
        self.with_file(project, |file| {
            let symbols = file.symbols;
            let describe = |method: Symbol<'_>| {
                let name = family_name(&method);
                let has_it = |class: &Symbol<'_>| {
                    let mut members = names.iter().flat_map(|name| symbols.own_members(*class, name));
                    class.is_from_script() && members.any(|member| family_name(&member) == name)
                };
                let ancestors = symbols.ancestors(&symbols.global_type(&method.owner()?.path()), |_| None);
                Some(Method {
                    path: self.path.clone(),
                    offset: symbols.locate(method, &method.name, file.text)?.1.start,
                    name: method.name.to_string(),
                    family: (ancestors.classes().filter(has_it).last()?.path(), name.to_owned()),
                })
            };
            let declared = ids.iter().flat_map(|&id| self.own.symbols_at(id));
            declared
                .filter(|symbol| symbol.signature().is_some() && names.contains(&*symbol.name))
                .filter_map(describe)
                .collect()
        })
    }
}
