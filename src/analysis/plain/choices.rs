//! Where `?:` or another operator treats a variable otherwise once it is the field of a closure or a box.
//!
//! ```text
//! Part far;
//! [far] { Part near; (first ? far : near).grow(); }      (first ? asl_captures.far : near).grow();
//! ```
//!
//! AngelScript 2.35 gives the chosen object itself only if both branches are reached in the same way, and otherwise a
//! copy. It also cannot convert a field of an enum type to the number in the other branch.

use rustc_hash::FxHashMap;

use crate::analysis::captures::{Boxes, CaptureMode, CaptureType};
use crate::analysis::context::Context;
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::{Change, Types};
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{Type, WrittenType};
use crate::syntax::ast::{Assignment, Binary, Call, Conditional, Declarator, Unary, View, text_of};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

/// A variable that becomes a field.
struct Moved<'f> {
    ty: &'f CaptureType,
    mode: CaptureMode,
}

pub(super) struct Choices<'f, 'c, 't> {
    cx: &'f Context<'c, 't>,
    types: &'f Types<'c, 't>,
    moved: FxHashMap<VariableId, Moved<'f>>,
}

impl<'f, 'c, 't> Choices<'f, 'c, 't> {
    pub fn new(cx: &'f Context<'c, 't>, types: &'f Types<'c, 't>, lambdas: &'f DraftLambdas, boxes: &'f Boxes) -> Self {
        let captures = lambdas.iter().flat_map(|lambda| &lambda.captures).filter(|capture| capture.constant.is_none());
        let captured = captures.map(|capture| (capture.variable, Moved { ty: &capture.ty, mode: capture.mode }));
        let boxed = boxes.iter().map(|(&id, boxed)| (id, Moved { ty: &boxed.ty, mode: CaptureMode::Box }));
        Self { cx, types, moved: captured.chain(boxed).collect() }
    }

    fn uses(&self) -> impl Iterator<Item = (Node<'t>, &Moved<'f>)> {
        let variables = self.cx.scopes.variables.iter_enumerated();
        let moved = variables.filter_map(|(id, variable)| Some((&variable.uses, self.moved.get(&id)?)));
        moved.flat_map(|(uses, moved)| uses.iter().map(move |&name| (name, moved)))
    }

    /// The branches that must be converted to their own enum first, which makes values of them.
    pub fn enums_to_load(&self) -> Vec<(Span, WrittenType)> {
        let is_enum = |node| self.types.of(node).is_some_and(|ty| ty.is_enum());
        let mut branches = Vec::new();
        for (name, moved) in self.uses() {
            if let CaptureType::Value(ty) = moved.ty
                && other_branch(name).is_some_and(|other| is_enum(name) && !is_enum(other))
            {
                branches.push((name.span(), WrittenType::named(ty.name.clone())));
            }
        }
        branches
    }

    /// Refuses each `?:` that would come to give a copy, where that can be told from the original.
    pub fn check(&self, diagnostics: &mut Vec<Diagnostic>) {
        let mut choices = Vec::new();
        for (name, moved) in self.uses() {
            let (branch, has_call) = path_from(name);
            let Some(other) = other_branch(branch) else { continue };
            let is_copied = if has_call {
                // The compiler holds on to what it finds behind a handle that is not a local's.
                moved.mode == CaptureMode::Handle
                    || (moved.mode == CaptureMode::Box && self.cx.scopes.frame_of(name).is_some())
                    || self.is_handle(name)
            } else {
                branch == name && moved.mode != CaptureMode::Handle && self.is_unlike_a_field(other)
            };
            let whole = Conditional::outermost_around(branch);
            // An object beside a handle becomes a handle, unless it is const.
            let gives_handle = self.is_handle(branch) || (self.is_handle(other) && !self.types.is_const_value(branch));
            if is_copied
                && !gives_handle
                && self.needs_the_original(whole, self.types.of(branch))
                && !choices.contains(&whole)
            {
                choices.push(whole);
                let message = format!(
                    "because `{}` is captured, this `?:` may return a copy instead of the variable",
                    name.text()
                );
                let help = "use `if` instead, or choose between handles: `c ? @a : @b`";
                diagnostics.push(Diagnostic::new(Code::UnsupportedUse, name.span(), message, help));
            }
        }
    }

    /// The compiler copies a left operand of a value type, unless that is a variable. `Stream << 1` would change the copy.
    pub fn check_left_operands(&self, diagnostics: &mut Vec<Diagnostic>) {
        for (name, _) in self.uses() {
            if self.types.change_as_left_operand(name) <= Change::Hidden {
                continue;
            }
            let class = self.types.of(name).and_then(|ty| ty.declaration()).and_then(|symbol| symbol.item.class());
            if class.is_some_and(|class| class.is_struct) {
                let message = format!(
                    "because `{}` is captured, this operator would change a copy instead of the variable",
                    name.text()
                );
                let help = "call the operator's method by name, as in `a.opShl(b)`, or declare \
                     that method `const` if it only reads";
                diagnostics.push(Diagnostic::new(Code::UnsupportedUse, name.span(), message, help));
            }
        }
    }

    fn is_handle(&self, value: Node<'t>) -> bool {
        self.types.of(value).is_some_and(|ty| self.cx.is_handle(&ty))
    }

    /// Whether a branch is a variable that stays where it is. Only objects such as strings are alike in both places.
    fn is_unlike_a_field(&self, branch: Node<'t>) -> bool {
        let name = branch.without_parentheses();
        let stays = match self.cx.scopes.meaning(name) {
            [] => name.is(Kind::Identifier) && !self.types.names.is_member(name.text()) && !self.is_number(name),
            variables => variables.iter().all(|id| !self.moved.contains_key(id)),
        };
        stays
            && (self.is_number(name) || self.types.of(name).is_some_and(|ty| self.types.conversions.may_be_shared(&ty)))
    }

    fn is_number(&self, value: Node<'t>) -> bool {
        self.types.of(value).is_some_and(|ty| ty.primitive().is_some() || ty.is_enum())
    }

    fn needs_the_original(&self, choice: Node<'t>, ty: Option<Type<'t>>) -> bool {
        match self.types.change_at(choice).0 {
            Change::Yes | Change::Likely => true,
            Change::Unknown if choice.role() == Field::Object => true,
            _ => ty.is_some_and(|ty| self.types.conversions.may_be_shared(&ty)) && self.becomes_a_handle(choice),
        }
    }

    fn becomes_a_handle(&self, value: Node<'t>) -> bool {
        let Some(parent) = value.parent() else { return false };
        let has_at = |node| text_of(Unary::of(node).and_then(Unary::operator)) == "@";
        match parent.kind() {
            Kind::UnaryExpression => has_at(parent),
            Kind::BinaryExpression => matches!(text_of(Binary::of(parent).and_then(Binary::operator)), "is" | "!is"),
            Kind::AssignmentExpression => Assignment::of(parent).and_then(Assignment::left).is_some_and(has_at),
            Kind::Declarator => {
                let written = WrittenType::of_part(Declarator::of(parent).and_then(Declarator::ty));
                written.is_auto() || written.is_explicit_handle()
            }
            Kind::ReturnStatement => {
                let result = self.cx.scopes.frame_of(value).and_then(|lambda| self.types.result(lambda));
                result.is_none_or(|ty| ty.is_explicit_handle())
            }
            Kind::ArgumentList => {
                let Some(call) = Call::around(parent) else { return false };
                let call = self.types.resolve_call(call.node);
                let Some(index) = call.index_of(value) else { return false };
                let mut wanted = call.candidates.iter().filter_map(|one| self.types.type_wanted_for(one, index));
                wanted.any(|ty| ty.is_explicit_handle())
            }
            _ => false,
        }
    }
}

/// All of `name.a[0].b()`, and whether there is a call or an index in it.
fn path_from(name: Node<'_>) -> (Node<'_>, bool) {
    let (mut path, mut has_call) = (name, false);
    while let Some(outer) = path.with_parentheses().parent()
        && matches!(path.with_parentheses().role(), Field::Object | Field::Function)
    {
        has_call |= !outer.is(Kind::MemberExpression);
        path = outer;
    }
    (path, has_call)
}

/// If `value` is a branch of a `?:`, the other one.
fn other_branch(value: Node<'_>) -> Option<Node<'_>> {
    let value = value.with_parentheses();
    let choice = Conditional::around(value)?;
    match value.role() {
        Field::Consequence => choice.alternative(),
        Field::Alternative => choice.consequence(),
        _ => None,
    }
}
