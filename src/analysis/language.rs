//! All that the neutral core knows of a target: a few names, and the questions that the target answers.

use std::sync::LazyLock;

use super::algorithms::Container;
use super::vocabulary::Word;
use crate::symbols::{Declarations, Parameter, Primitive, Symbol, Symbols, Type};
use crate::syntax::Node;

pub(crate) struct Language {
    /// As messages call it.
    pub name: &'static str,
    /// As `--target` calls it.
    pub flag: &'static str,
    pub built_in: &'static LazyLock<Declarations>,
    pub string_type: &'static str,
    /// The type of `n"Name"`.
    pub name_type: Option<&'static str>,
    /// What `T[]` stands for.
    pub array_type: &'static str,
    /// What `float` is, unless the project's declarations say.
    pub float: Primitive,
    /// The types of `1.0f` and `1.0`.
    pub real_literals: (Primitive, Primitive),
    /// What goes before a property's name in that of its getter.
    pub getter_prefix: &'static str,
    pub setter_prefix: &'static str,
    /// How to make the engine's types known.
    pub declarations_help: &'static str,
    /// What to do if a method is not misspelt, and is declared where `asl` does not look.
    pub missing_method_help: &'static str,
    /// What else changes when a lambda in a method loses its last capture.
    pub last_capture_note: Option<&'static str>,
    /// Text without which a declaration cannot be in the other dialect's syntax.
    pub foreign_words: &'static [&'static str],
    pub rules: &'static dyn Rules,
}

impl Language {
    /// Upstream knows the two widths of `float` by other names.
    pub fn name_of(&self, primitive: Primitive) -> &'static str {
        match primitive {
            Primitive::Float32 => self.real_literals.0.name(),
            Primitive::Float64 => self.real_literals.1.name(),
            other => other.name(),
        }
    }
}

/// What a parameter or a loop's variable is when it has no `&`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ByValue {
    /// A copy, which the function may change.
    Copy,
    /// It is const. Anything larger than a number or a handle is another name for the argument.
    ConstAlias,
}

/// Where a lambda stands that initializes a variable outside any function.
#[derive(Clone, Copy)]
pub(crate) enum Initializer {
    OfGlobal,
    OfMember,
}

/// A value that stands for a class.
pub(crate) enum ClassValue<'a> {
    /// Its type says which class.
    Of(Type<'a>),
    OfAnyClass,
}

/// The questions that the core asks about the compiler and the engine of a target.
pub(crate) trait Rules: Sync {
    /// Whether the compiler has no syntax for this node, though the other dialect's does.
    fn is_foreign(&self, node: Node<'_>) -> bool;

    // Handles

    /// Whether a variable of this type refers to an object, rather than holding a value.
    fn is_handle(&self, ty: &Type<'_>) -> bool;

    /// Whether a variable of this type may be an object itself, of which a handle can be taken.
    fn may_be_object(&self, ty: &Type<'_>) -> bool;

    /// The type of a handle of an object.
    fn handle_of<'a>(&self, object: Type<'a>) -> Type<'a>;

    /// Whether every class derives from this one, whatever the declarations show.
    fn is_root_class(&self, ty: &Type<'_>) -> bool;

    // The types of expressions

    /// The type of an `auto` that is given this value. `says_handle` is for `auto@`.
    fn auto<'a>(&self, value: Type<'a>, says_handle: bool) -> Option<Type<'a>>;

    /// Whether a `const auto` that is given this value is const.
    fn auto_keeps_const(&self, value: &Type<'_>, says_handle: bool) -> bool;

    /// Whether the cast of a const object is const.
    fn cast_keeps_const(&self) -> bool;

    /// What a loop over a container gives its first variable.
    fn loop_variable<'a>(&self, symbols: &Symbols<'a>, container: &Type<'a>) -> Option<Type<'a>>;

    /// Whether a value points into a container, which may be changed through it.
    fn is_iterator(&self, _ty: &Type<'_>) -> bool {
        false
    }

    /// Whether a value points into a container that is const.
    fn is_const_iterator(&self, _ty: &Type<'_>) -> bool {
        false
    }

    /// `None` if a value of this type does not stand for a class.
    fn class_value<'a>(&self, _ty: &Type<'a>) -> Option<ClassValue<'a>> {
        None
    }

    /// Whether `Class::function()` stands for that class.
    fn gives_own_class(&self, _function: &str) -> bool {
        false
    }

    // Names

    /// Whether a class can declare types, so that the name of a type is first looked up in the class.
    fn finds_types_in_classes(&self) -> bool;

    /// Whether the value of an enum can be named without the enum.
    fn finds_enum_values_unqualified(&self) -> bool;

    /// Whether a name by itself is the field, where a class has an accessor of that name too.
    fn prefers_field_to_accessor(&self) -> bool;

    // Calls

    fn by_value(&self) -> ByValue;

    /// Whether a name by itself in a const method may call a method that is not const.
    fn may_call_any_method_from_const(&self) -> bool;

    /// Whether this method of a delegate, an event or a funcdef calls what it holds.
    fn is_invocation(&self, delegate: Symbol<'_>, method: &str) -> bool;

    /// Whether a function's parameter is passed as a delegate's, given that they are of one type.
    fn is_passed_as(&self, own: &Type<'_>, delegates: &Type<'_>) -> bool;

    /// Whether these two parameters take a callback together.
    fn is_pair(&self, _first: &Type<'_>, _second: &Type<'_>) -> bool {
        false
    }

    /// Whether a parameter after a pair names a second function of the same object.
    fn names_function(&self, _parameter: &Parameter) -> bool {
        false
    }

    /// For a parameter that wraps one value, the type that an argument may have instead.
    fn implicitly_made_from<'t, 'a>(&self, _parameter: &'t Type<'a>) -> Option<&'t Type<'a>> {
        None
    }

    /// Whether a namespace or a type is bound by hand, so that generated declarations may have only a few of the
    /// overloads of a function there.
    fn has_unlisted_overloads(&self, _scope: &str) -> bool {
        false
    }

    /// Whether the built-in declarations have every method of an engine's type that can take a lambda.
    fn declares_all_callbacks_of(&self, _ty: &Type<'_>) -> bool {
        false
    }

    // Lambdas

    /// Whether a lambda is a value like any other handle, which can be stored, compared and replaced.
    fn is_lambda_a_handle(&self) -> bool;

    /// Whether a lambda that is only called can be passed any variable by reference.
    fn can_pass_any_reference(&self) -> bool;

    /// Whether a lambda can capture a local that exists only under an `#if`.
    fn can_capture_conditional_local(&self) -> bool;

    /// What to do instead, if a lambda cannot stand in such an initializer.
    fn refuses_lambda_in(&self, initializer: Initializer) -> Option<&'static str>;

    /// The kind of container that a type is, if algorithms can be called on it.
    fn container(&self, _ty: &Type<'_>) -> Option<Container> {
        None
    }

    /// The type of a result that is this value or nothing.
    fn optional_of<'a>(&self, _symbols: &Symbols<'a>, _value: Type<'a>) -> Option<Type<'a>> {
        None
    }

    /// The specifiers that a lambda can have.
    fn specifiers(&self) -> Vec<Word>;

    /// The methods that lambdas add to a delegate or an event. With `None`, those of any type.
    fn binders(&self, _delegate: Option<Symbol<'_>>) -> Vec<Word> {
        Vec::new()
    }

    // The rest are heuristics that go by the engine's naming conventions. They are asked only about what no source declares.

    fn implied_base(&self, _ty: &Type<'_>) -> Option<&'static str> {
        None
    }

    fn may_be_delegate(&self, _ty: &Type<'_>) -> bool {
        false
    }

    fn may_be_enum(&self, _ty: &Type<'_>) -> bool {
        false
    }

    /// Whether `Name<T>(...)` makes an object, and is not a call of a template function.
    fn is_template_type(&self, _ty: &Type<'_>) -> bool {
        false
    }

    /// Whether `Scope::Name` is of the type `Scope`.
    fn is_constant_of(&self, _scope: &Type<'_>, _name: &str) -> bool {
        false
    }

    fn result_of_call(&self, _name: &str, _form: &CallForm<'_>) -> Option<NamingHeuristic> {
        None
    }
}

pub(crate) enum CallForm<'a> {
    /// `Name(...)`
    Free,
    /// `Scope::Name(...)`
    Scoped(Type<'a>),
    Other,
}

/// What a call gives, going by its name.
pub(crate) enum NamingHeuristic {
    Named(&'static str),
    /// The type that the function is named after.
    Constructs,
    /// The type that is its scope.
    Scope,
    /// An object of the class that this argument names.
    ClassArgument(usize),
}
