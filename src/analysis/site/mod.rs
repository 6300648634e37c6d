//! Where a lambda is handed over, and in what form the code there wants it.

mod arguments;
mod binders;

use std::sync::Arc;

use super::context::Context;
use super::scopes::{Frame, LambdaId};
use super::symbols::{DelegateKind, Item, Type};
use super::typing::{Types, is_known_value_type};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

/// A lambda, or a callable local's name, and what becomes of it.
#[derive(Debug)]
pub(crate) struct Site<'t> {
    pub lambda: LambdaId,
    /// The expression, with any parentheses.
    pub value: Node<'t>,
    pub frame: Frame,
    pub delivery: Delivery,
    /// The delegate, event or funcdef that it must match, if script declares it.
    pub delegate: Option<Arc<Item>>,
    /// The argument before it, if that is `this` or a named owner.
    pub object: Option<Node<'t>>,
    pub binder: Option<Binder<'t>>,
    /// What it is given to, for the generated names.
    pub label: &'t str,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Delivery {
    /// The arguments `Object, n"Function"`.
    Pair,
    /// A delegate of this type, spelt for the function's namespace.
    Delegate(Type),
    /// Plain AngelScript's function handle.
    Function,
    /// The value of a callable local.
    Local,
    /// Called where it stands.
    Call,
}

/// A call such as `Event.AddLambda(...)`.
#[derive(Debug)]
pub(crate) struct Binder<'t> {
    pub call: Node<'t>,
    pub receiver: Node<'t>,
    pub method: Node<'t>,
    pub adds: bool,
    /// The statement that keeps the call's value as a handle.
    pub handle: Option<Node<'t>>,
}

impl<'t> Site<'t> {
    pub fn is_literal(&self) -> bool {
        self.value.without_parentheses().is(Kind::LambdaExpression)
    }

    pub fn named_owner(&self) -> Option<Node<'t>> {
        self.object.filter(|object| !object.without_parentheses().is(Kind::This))
    }

    pub fn handle(&self) -> Option<Node<'t>> {
        self.binder.as_ref()?.handle
    }

    /// A handle or a named owner belongs to one binding, which therefore needs an object of its own.
    pub fn needs_own_closure(&self) -> bool {
        self.handle().is_some() || self.named_owner().is_some()
    }

    /// Whether the lambda goes to code that will call it later.
    pub fn binds(&self) -> bool {
        !matches!(self.delivery, Delivery::Local | Delivery::Call)
    }

    /// The call around the site that shipping builds drop. The fork makes everything in its arguments const.
    pub fn development_only_call(&self) -> Option<&'t str> {
        const NAMES: &[&str] = &[
            "Log",
            "LogIf",
            "LogInfo",
            "LogInfoIf",
            "LogDisplay",
            "LogDisplayIf",
            "Warning",
            "WarningIf",
            "Error",
            "ErrorIf",
            "Print",
            "PrintFromObject",
            "PrintToScreen",
            "PrintWarning",
            "PrintError",
            "check",
            "ensure",
            "ensureAlways",
        ];
        let is_one = |name: &&str| NAMES.contains(name);
        let lists =
            self.value.ancestors().take_while(|node| !node.is(Kind::Block)).filter(|node| node.is(Kind::ArgumentList));
        let callees = lists.filter_map(|list| list.parent()?.field(Field::Function));
        callees.filter(|callee| callee.is(Kind::Identifier)).map(Node::text).find(is_one)
    }

    /// What a diagnostic about the site points at.
    pub fn head(&self, cx: &Context<'_, 't>) -> Span {
        if self.is_literal() { cx.scopes.lambdas[self.lambda].syntax.head() } else { self.value.span() }
    }
}

pub(super) struct Classifier<'a, 't> {
    cx: Context<'a, 't>,
    types: Types<'a, 't>,
    /// For each lambda, the result of the first script delegate that it was found to be bound to.
    pub delegate_results: Vec<Option<Type>>,
}

impl<'a, 't> Classifier<'a, 't> {
    pub fn new(cx: Context<'a, 't>) -> Self {
        Self { cx, types: Types::new(cx, None), delegate_results: vec![None; cx.scopes.lambdas.len()] }
    }

    pub fn classify(&mut self, lambda: LambdaId, value: Node<'t>) -> Result<Site<'t>, Diagnostic> {
        let value = value.with_parentheses();
        let frame = self.cx.scopes.frame_of(value.parent().unwrap_or(value));
        let mut site = Site {
            lambda,
            value,
            frame,
            delivery: Delivery::Function,
            delegate: None,
            object: None,
            binder: None,
            label: "",
        };
        self.fill(&mut site)?;
        let signature = site.delegate.as_ref().and_then(|delegate| self.cx.file.symbols.signature(delegate));
        self.delegate_results[lambda] =
            self.delegate_results[lambda].take().or(signature.map(|signature| signature.result));
        Ok(site)
    }

    fn fill(&self, site: &mut Site<'t>) -> Result<(), Diagnostic> {
        // Each branch of `?:` stands where the whole does.
        let mut whole = site.value;
        while let Some(choice) =
            whole.parent_if(Kind::ConditionalExpression).filter(|_| whole.role() != Field::Condition)
        {
            whole = choice.with_parentheses();
        }
        let Some(parent) = whole.parent() else { return Err(self.unsupported(site)) };
        let wanted = match (parent.kind(), whole.role()) {
            (Kind::CallExpression, Field::Function) if whole == site.value => {
                site.delivery = Delivery::Call;
                return Ok(());
            }
            (Kind::ArgumentList | Kind::NamedArgument, _) => return self.fill_argument(site, whole),
            (Kind::Declarator, Field::Value) => {
                site.label = parent.field_text(Field::Name);
                let stated = parent.parent().and_then(Type::stated_by).unwrap_or_default();
                if stated.is_auto() && whole == site.value && site.is_literal() {
                    site.delivery = Delivery::Local;
                    return Ok(());
                }
                if stated.is_auto() && whole == site.value && self.cx.is_unreal() {
                    return Err(self.unsupported(site));
                }
                Some(self.cx.resolve(&stated))
            }
            (Kind::Capture, Field::Value) => Type::stated_by(parent).map(|stated| self.cx.resolve(&stated)),
            (Kind::AssignmentExpression, Field::Right) => {
                let left = parent.field(Field::Left).unwrap_or(parent);
                site.label = last_name(left);
                self.types.of(left)
            }
            (Kind::ReturnStatement, _) => match site.frame {
                Some(outer) => self.types.result(outer).or_else(|| self.delegate_results[outer].clone()),
                None => Type::stated_by(self.cx.place.declaration()).map(|stated| self.cx.resolve(&stated)),
            },
            _ if self.cx.is_unreal() || (site.is_literal() && parent.is(Kind::ExpressionStatement)) => {
                return Err(self.unsupported(site));
            }
            _ => None,
        };
        self.deliver_as(site, wanted.filter(|ty| !ty.is_auto()))
    }

    /// Gives the lambda to something of the resolved type `wanted`.
    fn deliver_as(&self, site: &mut Site<'t>, wanted: Option<Type>) -> Result<(), Diagnostic> {
        let declaration = wanted.as_ref().and_then(|ty| self.cx.file.symbols.declaration(ty));
        site.delegate = declaration.clone().filter(|item| item.delegate_kind().is_some());
        if !self.cx.is_unreal() {
            return Ok(());
        }
        let (message, help) = match wanted {
            Some(ty) if self.is_delegate(&ty) => {
                site.delivery = Delivery::Delegate(self.cx.spell(&Type::named(ty.name)));
                return Ok(());
            }
            Some(ty) if declaration.is_some_and(|item| item.delegate_kind() == Some(DelegateKind::Event)) => (
                format!("`{}` is an event, which cannot be made from one lambda", ty.name),
                "call `AddLambda` on it".to_owned(),
            ),
            Some(ty) => (
                format!("a lambda is not a `{}`", ty.without_reference()),
                "give this the type of a delegate, or use `auto` for a local".to_owned(),
            ),
            None => (
                "cannot tell which delegate this lambda should become".to_owned(),
                "wrap it in the delegate's type, as in `FMyDelegate(...)`, or call `BindLambda` on the delegate"
                    .to_owned(),
            ),
        };
        Err(Diagnostic::new(Code::UnsupportedUse, site.head(&self.cx), message, help))
    }

    /// Whether a lambda can become this resolved type. An engine struct that script cannot see may be a delegate.
    fn is_delegate(&self, ty: &Type) -> bool {
        match self.cx.file.symbols.declaration(ty) {
            Some(item) => matches!(item.delegate_kind(), Some(DelegateKind::Delegate | DelegateKind::Funcdef)),
            None => self.cx.is_unreal() && ty.unreal_prefix() == Some('F') && !is_known_value_type(ty),
        }
    }

    fn unsupported(&self, site: &Site<'t>) -> Diagnostic {
        let (message, help) = if site.value.parent_if(Kind::ExpressionStatement).is_some() {
            (
                "nothing would ever call this lambda".to_owned(),
                "bind it, as in `Event.AddLambda(...)`, or keep it in an `auto` local",
            )
        } else if site.is_literal() {
            (
                "a lambda cannot be used like this".to_owned(),
                "pass it as an argument, give it to a delegate, or keep it in an `auto` local",
            )
        } else {
            (
                format!(
                    "`{}` holds a lambda, so it can only be called, passed on or captured",
                    site.value.without_parentheses().text()
                ),
                "to copy, reassign or compare it, declare it with the type of a delegate",
            )
        };
        Diagnostic::new(Code::UnsupportedUse, site.head(&self.cx), message, help)
    }
}

/// `OnOpened` of `Doors[0].OnOpened`, and `SetTimer` of `System::SetTimer`.
pub(crate) fn last_name(expression: Node<'_>) -> &str {
    let mut node = expression;
    loop {
        let fields = [Field::Member, Field::Name, Field::Object, Field::Function, Field::Operand];
        match fields.into_iter().find_map(|field| node.without_parentheses().field(field)) {
            Some(inner) => node = inner,
            None if matches!(node.kind(), Kind::Identifier | Kind::MemberIdentifier | Kind::TypeIdentifier) => {
                return node.text();
            }
            None => return "",
        }
    }
}
