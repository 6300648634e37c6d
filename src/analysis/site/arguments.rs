//! A lambda among the arguments of any call.

use super::{Classifier, Delivery, Site, last_name};
use crate::analysis::signature::parameters_match;
use crate::analysis::symbols::{DelegateKind, Item, ItemKind, Parameter, Signature, Type};
use crate::analysis::typing::Callee;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Field, Kind, Node};

/// How one overload takes a lambda.
#[derive(Clone, PartialEq)]
enum Fit {
    Delegate(Type),
    /// As an object and a name.
    Pair {
        takes_this: bool,
    },
}

impl<'t> Classifier<'_, 't> {
    /// `whole` is the lambda, or the `?:` that it is a branch of.
    pub(super) fn fill_argument(&self, site: &mut Site<'t>, whole: Node<'t>) -> Result<(), Diagnostic> {
        let argument = whole.parent_if(Kind::NamedArgument).unwrap_or(whole);
        let Some((list, call)) = argument.parent_if(Kind::ArgumentList).and_then(|list| Some((list, list.parent()?)))
        else {
            return Err(self.unsupported(site));
        };
        let arguments: Vec<_> = list.parts().collect();
        if self.cx.is_unreal() && call.is(Kind::CallExpression) && self.fill_binder(site, call, &arguments)? {
            return Ok(());
        }
        let callee = if call.is(Kind::Declarator) { self.constructor_of(call) } else { self.types.callee(call) };
        site.label = last_name(call.field(Field::Function).unwrap_or(call));
        let symbols = self.cx.file.symbols;

        let (overloads, is_complete) = match callee {
            Callee::Script { overloads, is_complete } => (overloads, is_complete),
            Callee::Lambda(lambda) => {
                (vec![Signature { result: Type::default(), parameters: self.types.parameters(lambda) }], true)
            }
            Callee::Constructor(item) if item.delegate_kind().is_some() => {
                return self.fill_delegate_constructor(site, &item, &arguments);
            }
            Callee::Constructor(item) => {
                let members = symbols.all_members(&item).iter();
                let constructors = members.filter(|member| matches!(member.kind, ItemKind::Constructor(_)));
                (constructors.filter_map(|constructor| symbols.signature(constructor)).collect(), true)
            }
            Callee::Engine { receiver } => {
                (receiver.and_then(|array| self.insertion_into(&array, site.label)).into_iter().collect(), false)
            }
        };

        let mut fits: Vec<Fit> =
            overloads.iter().filter_map(|overload| self.fit(overload, &arguments, argument)).collect();
        self.narrow(&mut fits, site);
        let this_before =
            arguments.iter().take_while(|&&other| other != argument).last().filter(|before| before.is(Kind::This));
        let can_be_pair = argument == site.value;
        let refuse = |message: String, help: &str| {
            Err(Diagnostic::new(Code::UnsupportedUse, site.head(&self.cx), message, help))
        };
        const WRAP: &str = "wrap the lambda in the type of its delegate, as in `FMyDelegate(...)`";
        match fits.as_slice() {
            [Fit::Delegate(ty)] => return self.deliver_as(site, Some(ty.clone())),
            _ if !self.cx.is_unreal() => return Ok(()),
            [Fit::Pair { takes_this }] if can_be_pair => site.object = this_before.copied().filter(|_| *takes_this),
            [] if is_complete => {
                let declared = overloads
                    .first()
                    .map(|overload| format!("it is declared as `{}{}`; ", site.label, overload.parameter_list()));
                let help = format!(
                    "{}a lambda can stand for a delegate, or for a `UObject` followed by an `FName`",
                    declared.unwrap_or_default()
                );
                return refuse(format!("`{}` has no parameter for this lambda", site.label), &help);
            }
            [] if can_be_pair => site.object = this_before.copied(),
            [] | [_] => return refuse("cannot tell which delegate this lambda should become".to_owned(), WRAP),
            _ => return refuse(format!("more than one overload of `{}` could take this lambda", site.label), WRAP),
        }
        site.delivery = Delivery::Pair;
        Ok(())
    }

    /// `FMyDelegate Local(lambda);`
    fn constructor_of(&self, declarator: Node<'t>) -> Callee {
        let stated = declarator.parent().and_then(Type::stated_by).unwrap_or_default();
        self.cx
            .file
            .symbols
            .declaration(&self.cx.resolve(&stated))
            .map_or(Callee::Engine { receiver: None }, Callee::Constructor)
    }

    fn fill_delegate_constructor(
        &self,
        site: &mut Site<'t>,
        delegate: &Item,
        arguments: &[Node<'t>],
    ) -> Result<(), Diagnostic> {
        self.deliver_as(site, Some(Type::named(delegate.path())))?;
        match *arguments {
            _ if delegate.delegate_kind() == Some(DelegateKind::Funcdef) => return Ok(()),
            [only] if only == site.value => {}
            [this, last] if this.is(Kind::This) && last == site.value => site.object = Some(this),
            // A branch of `?:` has to be one value.
            [_] => return Ok(()),
            _ => {
                let help =
                    format!("write `{}([...](...) {{ ... }})`; for an owner, call `BindWeakLambda`", delegate.name);
                return Err(Diagnostic::new(
                    Code::UnsupportedUse,
                    site.head(&self.cx),
                    "a delegate is made from the lambda alone",
                    help,
                ));
            }
        }
        site.delivery = Delivery::Pair;
        Ok(())
    }

    /// The engine's methods that put an element into an array.
    fn insertion_into(&self, array: &Type, method: &str) -> Option<Signature> {
        let array = self.cx.canonical(array);
        let inserts = matches!(
            (array.name.as_str(), method),
            ("TArray", "Add" | "AddUnique" | "Insert") | ("array", "insertLast")
        );
        let element = Parameter {
            name: String::new(),
            ty: array.arguments.first().filter(|_| inserts)?.clone(),
            has_default: false,
        };
        let index = Parameter { name: "Index".to_owned(), ty: Type::named("int"), has_default: true };
        Some(Signature { result: Type::default(), parameters: vec![element, index] })
    }

    /// Lines the arguments up with the parameters. Each lambda may take one parameter or two.
    fn fit(&self, overload: &Signature, arguments: &[Node<'t>], wanted: Node<'t>) -> Option<Fit> {
        let parameters = &overload.parameters;
        let is_pair_at = |index: usize| {
            let pair = parameters.get(index..index + 2).filter(|_| self.cx.is_unreal());
            pair.is_some_and(|pair| pair[1].ty.is("FName") && self.cx.is_handle(&pair[0].ty))
        };
        let (mut next, mut found, mut follows_this) = (0, None, false);
        for &argument in arguments {
            let is_named = argument.is(Kind::NamedArgument);
            let index = if is_named {
                parameters.iter().position(|parameter| parameter.name == argument.field_text(Field::Name))?
            } else {
                next
            };
            let parameter = parameters.get(index)?;
            next += usize::from(!is_named);
            if argument == wanted || self.cx.scopes.lambda_value(argument).is_some() {
                let fit = if self.is_delegate(&parameter.ty) {
                    Fit::Delegate(Type::named(&parameter.ty.name))
                } else if follows_this && !is_named && is_pair_at(index - 1) {
                    Fit::Pair { takes_this: true }
                } else if !is_named && is_pair_at(index) {
                    next += 1;
                    Fit::Pair { takes_this: false }
                } else if argument == wanted || self.cx.is_unreal() {
                    return None;
                } else {
                    continue;
                };
                found = found.or((argument == wanted).then_some(fit));
            }
            follows_this = argument.is(Kind::This);
        }
        let is_given = |parameter: &Parameter| {
            parameter.has_default
                || arguments.iter().any(|argument| {
                    argument.is(Kind::NamedArgument) && argument.field_text(Field::Name) == parameter.name
                })
        };
        found.filter(|_| parameters[next..].iter().all(is_given))
    }

    /// Where overloads disagree, one whose delegate is seen to match the lambda wins over those that are not.
    fn narrow(&self, fits: &mut Vec<Fit>, site: &Site<'t>) {
        let mut distinct: Vec<Fit> = Vec::new();
        for fit in fits.drain(..) {
            if !distinct.contains(&fit) {
                distinct.push(fit);
            }
        }
        let symbols = self.cx.file.symbols;
        let matches = |fit: &Fit| {
            let Fit::Delegate(ty) = fit else { return false };
            let signature = symbols.declaration(ty).and_then(|delegate| symbols.signature(&delegate));
            signature.is_some_and(|signature| {
                parameters_match(&self.cx, &self.types.parameters(site.lambda), &signature.parameters)
            })
        };
        if distinct.len() > 1 && distinct.iter().any(matches) {
            distinct.retain(matches);
        }
        *fits = distinct;
    }
}
