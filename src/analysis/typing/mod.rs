//! The types of expressions, as far as script text shows them. `None` means that the user has to be asked.

mod builtin;
mod calls;
mod operators;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

pub(super) use builtin::is_known_value_type;
pub(crate) use calls::Callee;
use rustc_hash::FxHashMap;

use super::context::Context;
use super::scopes::{CaptureOrigin, LambdaId, VariableId};
use super::symbols::{Item, ItemKind, Lineage, Suffix, Type};
use crate::syntax::{Field, Kind, Node};

/// Every type that this gives is resolved.
pub(crate) struct Types<'a, 't> {
    cx: Context<'a, 't>,
    /// For each lambda, the result of the script delegate that it is bound to. Unknown until the sites are.
    delegate_results: Option<&'a [Option<Type>]>,
    variables: RefCell<FxHashMap<VariableId, Option<Type>>>,
    results: RefCell<FxHashMap<LambdaId, Option<Type>>>,
    depth: Cell<usize>,
}

impl<'a, 't> Types<'a, 't> {
    pub fn new(cx: Context<'a, 't>, delegate_results: Option<&'a [Option<Type>]>) -> Self {
        Self { cx, delegate_results, variables: RefCell::default(), results: RefCell::default(), depth: Cell::new(0) }
    }

    pub fn of(&self, expression: Node<'t>) -> Option<Type> {
        const DEEPEST: usize = 100;
        if self.depth.get() >= DEEPEST {
            return None;
        }
        self.depth.set(self.depth.get() + 1);
        let ty = self.infer(expression.without_parentheses());
        self.depth.set(self.depth.get() - 1);
        ty.filter(|ty| !ty.is_auto() && !ty.name.is_empty())
    }

    fn infer(&self, node: Node<'t>) -> Option<Type> {
        let by_dialect = |unreal, plain| Some(Type::named(if self.cx.is_unreal() { unreal } else { plain }));
        match node.kind() {
            _ if !self.cx.scopes.meaning(node).is_empty() => {
                self.agreed(self.cx.scopes.meaning(node).iter().map(|&id| self.of_variable(id)))
            }
            Kind::Identifier => self.of_outside_name(node.text()),
            Kind::ScopedIdentifier => self.of_qualified_name(&node.compact_text()),
            Kind::This => self.cx.place.this_type(),
            Kind::NumberLiteral => Some(operators::literal(node.text(), self.cx.is_unreal())),
            Kind::BooleanLiteral => Some(Type::named("bool")),
            Kind::NameLiteral => Some(Type::named("FName")),
            Kind::StringLiteral | Kind::HeredocLiteral | Kind::ConcatenatedString | Kind::FormatString => {
                by_dialect("FString", "string")
            }
            Kind::CastExpression => self.of_cast(node),
            Kind::TypedInitializerList => Some(self.cx.resolve(&Type::stated_by(node)?)),
            Kind::MemberExpression => self.of_member(
                &self.cx.file.symbols.lineage(&self.of(node.field(Field::Object)?)?),
                node.field_text(Field::Member),
            ),
            Kind::IndexExpression => {
                self.of_method(&self.of(node.field(Field::Object)?)?, "opIndex", node.fields(Field::Index).count())
            }
            Kind::CallExpression => self.of_call(node),
            Kind::AssignmentExpression => self.of(node.field(Field::Left)?).filter(Type::is_primitive),
            Kind::UpdateExpression => self.of(node.field(Field::Operand)?).filter(Type::is_primitive),
            Kind::UnaryExpression => self.of_unary(node),
            Kind::BinaryExpression => self.of_binary(node),
            Kind::ConditionalExpression => {
                let branches = [node.field(Field::Consequence)?, node.field(Field::Alternative)?];
                self.agreed(
                    branches.into_iter().filter(|branch| !branch.is(Kind::NullLiteral)).map(|branch| self.of(branch)),
                )
            }
            _ => None,
        }
    }

    /// The one type that all of these are.
    fn agreed(&self, mut types: impl Iterator<Item = Option<Type>>) -> Option<Type> {
        let first = types.next()??;
        types.try_fold(first, |known, next| {
            let next = next?;
            let is_same =
                self.cx.are_same(&known, &next) && (known.is_const == next.is_const || !self.cx.is_handle(&known));
            is_same.then_some(known)
        })
    }

    /// The type that a variable's declaration states, as it is written.
    pub fn stated(&self, id: VariableId) -> Option<Type> {
        let variable = &self.cx.scopes.variables[id];
        let declaration = variable.declaration;
        let holder = match declaration.kind() {
            _ if variable.is_implicit_capture() => return None,
            Kind::Declarator | Kind::Accessor => declaration.parent()?,
            _ => declaration,
        };
        Type::stated_by(holder)
    }

    pub fn of_variable(&self, id: VariableId) -> Option<Type> {
        if let Some(known) = self.variables.borrow().get(&id) {
            return known.clone();
        }
        // A variable whose type depends on itself has none.
        self.variables.borrow_mut().insert(id, None);
        let ty = match self.stated(id) {
            Some(stated) if !stated.is_auto() => Some(self.cx.resolve(&stated)),
            stated => self
                .infer_variable(id)
                .map(|ty| Type { is_const: ty.is_const || stated.is_some_and(|auto| auto.is_const), ..ty }),
        };
        self.variables.borrow_mut().insert(id, ty.clone());
        ty
    }

    /// The type that a variable has, or would have if it were declared `auto`.
    pub fn infer_variable(&self, id: VariableId) -> Option<Type> {
        let variable = &self.cx.scopes.variables[id];
        let declaration = variable.declaration;
        let value = match (&variable.capture, declaration.kind()) {
            (Some(CaptureOrigin::Local { sources, .. }), _) => {
                self.agreed(sources.iter().map(|&id| self.of_variable(id)))?
            }
            (Some(CaptureOrigin::Outside), _) => self.of_outside_name(variable.name)?,
            (Some(CaptureOrigin::Initializer(value)), _) => self.copied(self.of(*value)?, *value)?,
            (None, Kind::Declarator) => self.auto(self.of(declaration.field(Field::Value)?)?, declaration)?,
            (None, Kind::LoopVariable) => {
                let loop_ = declaration.parent().filter(|loop_| loop_.field(Field::Variable) == Some(declaration))?;
                self.auto(builtin::element(&self.cx.canonical(&self.of(loop_.field(Field::Range)?)?))?, loop_)?
            }
            _ => return None,
        };
        Some(self.cx.copy_of(&value)).filter(|ty| !ty.is_void())
    }

    /// What a capture's initializer gives. In plain AngelScript `this` is an object, and the handle is what is meant.
    fn copied(&self, ty: Type, value: Node<'t>) -> Option<Type> {
        let is_this = value.is(Kind::This) && !self.cx.is_unreal() && !ty.is_explicit_handle();
        Some(if is_this { Type { suffixes: vec![Suffix::Handle], ..ty } } else { ty })
    }

    /// In plain AngelScript `auto` makes a handle wherever it can, and only the application knows that of its types.
    fn auto(&self, value: Type, declaration: Node<'t>) -> Option<Type> {
        if self.cx.is_unreal() || value.is_primitive() || value.is_explicit_handle() || value.is("string") {
            return Some(value);
        }
        let says_handle = declaration.parent().and_then(Type::stated_by).is_some_and(|auto| auto.is_explicit_handle());
        let is_reference_type = match self.cx.file.symbols.declaration(&value) {
            Some(item) => item.class().is_some() || item.delegate_kind().is_some(),
            None if says_handle || matches!(self.cx.canonical(&value).name.as_str(), "array" | "dictionary") => true,
            None => return None,
        };
        let suffixes = value.suffixes.iter().copied().chain(is_reference_type.then_some(Suffix::Handle)).collect();
        Some(Type { suffixes, ..value })
    }

    fn of_cast(&self, cast: Node<'t>) -> Option<Type> {
        let mut ty = self.cx.resolve(&Type::stated_by(cast)?);
        // The fork's `Cast` drops `const`, and upstream's keeps it.
        if !self.cx.is_unreal() {
            ty.is_const |= self.of(cast.field(Field::Value)?).is_some_and(|value| value.is_const);
            ty.suffixes.extend((!ty.is_explicit_handle()).then_some(Suffix::Handle));
        }
        Some(ty)
    }

    pub fn own_lineage(&self) -> Option<Lineage> {
        Some(self.cx.file.symbols.lineage(&self.cx.place.this_type()?))
    }

    /// A name that is no local: a member, or else a global.
    pub fn of_outside_name(&self, name: &str) -> Option<Type> {
        // The class itself first: its bases may be in files that need not be read.
        let symbols = self.cx.file.symbols;
        let own = Lineage { classes: self.cx.own_class().into_iter().collect(), engine_base: None };
        if symbols.inherited(&own, name).next().is_some() {
            return self.of_member(&own, name);
        }
        match self.own_lineage() {
            Some(lineage) if symbols.inherited(&lineage, name).next().is_some() => self.of_member(&lineage, name),
            lineage => {
                lineage.and_then(|lineage| self.of_member(&lineage, name)).or_else(|| self.of_qualified_name(name))
            }
        }
    }

    fn getter_name(&self, name: &str) -> String {
        format!("{}{name}", if self.cx.is_unreal() { "Get" } else { "get_" })
    }

    fn of_qualified_name(&self, written: &str) -> Option<Type> {
        let (symbols, namespace) = (self.cx.file.symbols, self.cx.place.namespace.as_str());
        let (qualifier, name) = written.split_at(written.rfind(':').map_or(0, |colon| colon + 1));
        let variables = symbols.values(namespace, written);
        if !variables.is_empty() {
            return self.of_values(variables.iter());
        }
        let getters = symbols.values(namespace, &format!("{qualifier}{}", self.getter_name(name)));
        if !getters.is_empty() {
            return self.of_values(getters.iter());
        }
        let scope = qualifier.strip_suffix("::").filter(|scope| !scope.is_empty())?;
        match symbols.type_named(namespace, scope) {
            Some(item) => matches!(&item.kind, ItemKind::Enum { values } if values.iter().any(|value| value == name))
                .then(|| Type::named(item.path())),
            None => builtin::constant(&Type::named(scope), name).filter(|_| self.cx.is_unreal()),
        }
    }

    fn of_member(&self, lineage: &Lineage, name: &str) -> Option<Type> {
        let (symbols, getter) = (self.cx.file.symbols, self.getter_name(name));
        let mut members: Vec<_> = symbols.inherited(lineage, name).collect();
        if members.is_empty() {
            members.extend(symbols.inherited(lineage, &getter));
        }
        if members.is_empty() {
            return builtin::property(lineage.engine_base.as_ref().filter(|_| self.cx.is_unreal())?, name);
        }
        self.of_values(members.into_iter())
    }

    /// The type of variables, or of properties given their getters.
    fn of_values<'i>(&self, items: impl Iterator<Item = &'i Arc<Item>>) -> Option<Type> {
        self.agreed(items.map(|item| match &item.kind {
            ItemKind::Variable(ty) => Some(self.cx.file.symbols.resolve(ty, &item.scope)),
            ItemKind::Function { signature, is_property: true, .. } => {
                Some(self.cx.file.symbols.resolve(&signature.result, &item.scope))
            }
            _ => None,
        }))
    }

    /// A lambda's result: the stated one, else its delegate's, else what its `return` statements show.
    pub fn result(&self, lambda: LambdaId) -> Option<Type> {
        let syntax = self.cx.scopes.lambdas[lambda].syntax;
        if let Some(stated) = syntax.result.map(Type::of).filter(|stated| !stated.is_auto()) {
            return Some(self.cx.resolve(&stated));
        }
        if let Some(result) = &self.delegate_results?[lambda] {
            return Some(result.clone());
        }
        if let Some(known) = self.results.borrow().get(&lambda) {
            return known.clone();
        }
        self.results.borrow_mut().insert(lambda, None);
        let mut values = returned_values(syntax.body).peekable();
        let result = match values.peek() {
            None => Some(Type::named("void")),
            Some(_) => {
                let typed = values.filter(|value| !value.is(Kind::NullLiteral));
                self.agreed(typed.map(|value| self.copied(self.of(value)?, value))).map(|ty| self.cx.copy_of(&ty))
            }
        };
        self.results.borrow_mut().insert(lambda, result.clone());
        result
    }
}

/// The values of a body's own `return` statements.
pub(super) fn returned_values(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let own = body.walk(|node| !matches!(node.kind(), Kind::LambdaExpression | Kind::AnonymousFunction));
    own.filter(|node| node.is(Kind::ReturnStatement)).filter_map(|statement| statement.field(Field::Value))
}
