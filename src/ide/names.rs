//! The names of the functions that hold lambdas, for a client that corrects the colours of another server.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::descriptions::delegate_methods;
use super::document::Document;
use super::meanings::{
    call_named_by, is_argument_name, is_in_opening_statement, is_name, is_ours, is_qualifier, meanings, name_at,
    receiver_of, with_qualifier,
};
use super::members::own_word;
use super::navigation::declared_name;
use super::results::{Name, NameKind};
use crate::analysis::{Context, Types};
use crate::symbols::{ItemKind, Project, Type, WrittenType};
use crate::syntax::ast::{Scoped, View};
use crate::syntax::{Kind, Node};
use crate::text::Span;

impl Document {
    /// Each variable of a function that holds a lambda, and each other name there that only we can follow. They are in order.
    pub(crate) fn names(&self, range: Range<usize>, project: &Project) -> Vec<(Span, Name)> {
        let mut names = self.findings(project, self.clamp(range), &self.known_names, |cx, analysis| {
            let mut names = variables(&cx);
            let variables: FxHashSet<_> = names.iter().map(|(span, _)| span.start).collect();
            let types = analysis.function.types(cx.file);
            for name in cx.place.function.subtree() {
                if is_name(name) && !variables.contains(&name.start()) && is_ours(&cx, name) {
                    let kind = kind_of(&cx, &types, name);
                    names.extend(kind.map(|kind| (name.span(), Name { kind, is_used_unseen: false })));
                }
            }
            names
        });
        names.sort_by_key(|(span, _)| span.start);
        names.dedup_by_key(|(span, _)| span.start);
        names.retain(|(span, _)| !span.is_empty());
        names
    }

    /// Of the callees that the other server does not know, those that only `asl` has, in any function. The offsets are sorted.
    pub(crate) fn own_callees(&self, offsets: &[usize], project: &Project) -> Vec<(Span, Name)> {
        let mut names = Vec::new();
        let declarations = self.script.outline.holding(offsets.iter().copied());
        self.for_functions(project, declarations, Span::new(0, self.code().len()), |cx, analysis| {
            let (span, types) = (cx.place.function.span(), analysis.function.types(cx.file));
            let inside = offsets[offsets.partition_point(|&offset| offset < span.start)..].iter();
            for name in inside.take_while(|&&offset| offset < span.end).filter_map(|&offset| name_at(&cx, offset)) {
                let kind = kind_of_own_callee(&cx, &types, name);
                names.extend(kind.map(|kind| (name.span(), Name { kind, is_used_unseen: false })));
            }
        });
        names
    }
}

/// `Next()`, `Tween.Apply(1.0)` and `OnHit.RemoveLambda(Handle)` need no lambda in their function.
fn kind_of_own_callee<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, name: Node<'t>) -> Option<NameKind> {
    call_named_by(name)?;
    if !cx.scopes.meaning(name).is_empty() {
        return Some(NameKind::Local);
    }
    if own_word(cx, types, name).is_some() {
        return Some(NameKind::Method);
    }
    let is_owning = types.of(with_qualifier(name))?.delegate()?.is_owning_delegate();
    is_owning.then_some(NameKind::Field)
}

fn variables(cx: &Context<'_, '_>) -> Vec<(Span, Name)> {
    let mut names = Vec::new();
    for (id, variable) in cx.scopes.variables.iter_enumerated() {
        let is_parameter = variable.declaration.is(Kind::Parameter);
        let kind = if is_parameter { NameKind::Parameter } else { NameKind::Local };
        let is_used_unseen =
            !variable.captured_as.is_empty() || variable.uses.iter().any(|&name| is_in_opening_statement(name));
        let mentions = declared_name(cx.scopes, id).into_iter().chain(variable.uses.iter().copied());
        let words = mentions.filter(|&name| is_name(name));
        names.extend(words.map(|name| (name.span(), Name { kind, is_used_unseen })));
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
        if name.is(Kind::TypeIdentifier) {
            return Some(NameKind::Type);
        }
        // The other server knows the engine better than we may, so an unknown name is left to it if it sees the statement.
        return (is_in_opening_statement(name) && is_undeclared(cx, types, name)).then_some(NameKind::Misspelt);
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
    let Some(object) = types.of(object).filter(|object| !may_have(cx, object, name)) else { return false };
    let has_heard_all = object.delegate().is_none() && cx.file.symbols.has_heard_all_of(&cx.ancestors(&object));
    let mut methods = cx.lambda_methods(&object).into_iter().chain(delegate_methods(cx, &object));
    has_heard_all || is_near_member(cx, &object, name) || methods.any(|method| is_slip(method.name, name))
}

/// As [`is_absent`], for a name that has no object before it.
fn is_undeclared<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, name: Node<'t>) -> bool {
    let (whole, text) = (with_qualifier(name), name.text());
    let path = whole.compact_text();
    let qualifier = &path[..path.len() - text.len()];
    let is_global = accessor_spellings(cx, text).iter().any(|name| !cx.globals(&[qualifier, name].concat()).is_empty());
    if is_global || is_qualifier(name) || cx.place.function.has_error() || own_word(cx, types, name).is_some() {
        return false;
    }
    if let Some(scope) = Scoped::of(whole).and_then(Scoped::scope) {
        // The engine adds functions such as `StaticClass` and `Get` to the namespace of a class.
        let ty = cx.resolve(&WrittenType::named(scope.compact_text()));
        let may_be_class = scope.text() == "Super" || (ty.declaration().is_some() && !ty.is_enum());
        return !may_be_class && cx.file.symbols.has_heard_all_globals();
    }
    let this = cx.this_type();
    if this.as_ref().is_some_and(|this| may_have(cx, this, text)) {
        return false;
    }
    let knows_this = this.as_ref().is_none_or(|this| cx.file.symbols.has_heard_all_of(&cx.ancestors(this)));
    if knows_this && cx.file.symbols.has_heard_all_globals() {
        return true;
    }
    // A short name is a slip away from many.
    const SHORTEST: usize = 4;
    let is_called = call_named_by(name).is_some();
    let is_near_variable = cx
        .scopes
        .variables
        .iter_enumerated()
        .any(|(id, variable)| is_slip(variable.name, text) && cx.scopes.callable(id).is_some() == is_called);
    text.len() >= SHORTEST && (is_near_variable || this.is_some_and(|this| is_near_member(cx, &this, text)))
}

fn accessor_spellings(cx: &Context<'_, '_>, name: &str) -> [String; 3] {
    let language = cx.file.language;
    ["", language.getter_prefix, language.setter_prefix].map(|prefix| format!("{prefix}{name}"))
}

fn may_have<'t>(cx: &Context<'_, 't>, object: &Type<'t>, name: &str) -> bool {
    let ancestors = cx.ancestors(object);
    let is_found = |name: &String| cx.file.symbols.members(&ancestors, name).found().is_some();
    object.is_mixin() || accessor_spellings(cx, name).iter().any(is_found)
}

/// The engine may have any name, but hardly one that is a slip away from one of script's.
fn is_near_member<'t>(cx: &Context<'_, 't>, object: &Type<'t>, name: &str) -> bool {
    let ancestors = cx.ancestors(object);
    let of_script = ancestors.classes().filter(|class| class.is_from_script());
    of_script.flat_map(|class| cx.file.symbols.all_own_members(class)).any(|member| is_slip(&member.name, name))
}

fn is_slip(known: &str, name: &str) -> bool {
    known.get(..1) == name.get(..1) && strsim::osa_distance(known, name) == 1
}
