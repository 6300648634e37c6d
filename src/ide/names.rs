//! The names of the functions that hold lambdas, for a client that corrects the colours of another server.

use std::ops::Range;

use super::document::Document;
use super::meanings::{
    call_named_by, is_argument_name, is_in_opening_statement, is_name, is_ours, meanings, receiver_of,
};
use super::members::own_word;
use super::navigation::declared_name;
use crate::analysis::{Context, Types};
use crate::symbols::{ItemKind, Project};
use crate::syntax::{Kind, Node};

pub(crate) struct Name {
    pub range: Range<usize>,
    pub kind: NameKind,
    /// It is a variable that is used where the other server does not look.
    pub is_used_unseen: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum NameKind {
    Local,
    Parameter,
    Field,
    Method,
    Global,
    Function,
    Type,
    /// A member that its type does not have.
    Misspelt,
}

impl Document {
    /// Each variable of a function that holds a lambda, and each other name there that only we can follow. They are in order.
    pub(crate) fn names(&self, range: Range<usize>, project: &Project) -> Vec<Name> {
        let mut names = Vec::new();
        self.for_lambda_holders(project, self.clamp(range), |cx, analysis| {
            names.extend(variables(&cx));
            let types = analysis.function.types(cx.file);
            for name in cx.place.function.subtree().filter(|&node| is_name(node) && is_ours(&cx, node)) {
                let kind = kind_of(&cx, &types, name);
                names.extend(kind.map(|kind| Name { range: name.span().into(), kind, is_used_unseen: false }));
            }
        });
        // The sort is stable, so a variable wins over a member of its name.
        names.sort_by_key(|name| name.range.start);
        names.dedup_by_key(|name| name.range.start);
        names.retain(|name| !name.range.is_empty());
        names
    }
}

fn variables(cx: &Context<'_, '_>) -> Vec<Name> {
    let mut names = Vec::new();
    for (id, variable) in cx.scopes.variables.iter_enumerated() {
        let is_parameter = variable.declaration.is(Kind::Parameter);
        let kind = if is_parameter { NameKind::Parameter } else { NameKind::Local };
        let is_used_unseen =
            !variable.captured_as.is_empty() || variable.uses.iter().any(|&name| is_in_opening_statement(name));
        let mentions = declared_name(cx.scopes, id).into_iter().chain(variable.uses.iter().copied());
        let words = mentions.filter(|&name| is_name(name));
        names.extend(words.map(|name| Name { range: name.span().into(), kind, is_used_unseen }));
    }
    names
}

fn kind_of<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, name: Node<'t>) -> Option<NameKind> {
    if is_argument_name(name) {
        return Some(NameKind::Parameter);
    }
    let is_called = call_named_by(name).is_some();
    let of_member = if is_called { NameKind::Method } else { NameKind::Field };
    let meaning = meanings(cx, types, name).into_iter().next();
    if let Some(object) = receiver_of(name) {
        let is_known = meaning.is_some() || own_word(cx, types, name).is_some();
        return Some(if is_known || !is_absent(cx, types, object, name.text()) {
            of_member
        } else {
            NameKind::Misspelt
        });
    }
    let Some(symbol) = meaning.map(|member| member.symbol) else {
        // The other server knows the engine better than we may, so an unknown name is left to it.
        return name.is(Kind::TypeIdentifier).then_some(NameKind::Type);
    };
    Some(match symbol.kind {
        _ if symbol.has_enumerator(name.text()) => NameKind::Global,
        ItemKind::Constructor(_) => NameKind::Type,
        _ if symbol.is_type() => NameKind::Type,
        _ if symbol.owner().is_some() => of_member,
        _ if is_called => NameKind::Function,
        _ => NameKind::Global,
    })
}

/// Whether an object has no member or accessor of a name, as far as anything can tell.
fn is_absent<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, object: Node<'t>, name: &str) -> bool {
    let Some(object) = types.of(object) else { return false };
    let (symbols, ancestors) = (cx.file.symbols, cx.ancestors(&object));
    let language = cx.file.language;
    let setter_prefix = language.getter_prefix.replace('g', "s").replace('G', "S");
    let spellings = ["", language.getter_prefix, &setter_prefix].map(|prefix| format!("{prefix}{name}"));
    if spellings.iter().any(|name| symbols.members(&ancestors, name).found().is_some()) || object.is_mixin() {
        return false;
    }
    if symbols.has_heard_all_of(&ancestors) {
        return true;
    }
    // The engine may have any name, but hardly one that is a slip away from one of script's.
    let of_script = ancestors.classes().filter(|class| class.is_from_script());
    let mut members = of_script.flat_map(|class| symbols.all_own_members(class));
    members.any(|member| member.name.get(..1) == name.get(..1) && strsim::osa_distance(&member.name, name) == 1)
}
