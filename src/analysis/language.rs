//! All that the neutral core knows of how the two dialects differ.

use std::sync::LazyLock;

use crate::symbols::{Declarations, Primitive, Type};
use crate::syntax::Node;

pub(crate) struct Language {
    /// As messages call it.
    pub name: &'static str,
    /// As `--target` calls it.
    pub flag: &'static str,
    pub built_in: &'static LazyLock<Declarations>,
    pub string_type: &'static str,
    /// What `T[]` stands for.
    pub array_type: &'static str,
    /// What `float` is, unless the project's declarations say.
    pub float: Primitive,
    /// The types of `1.0f` and `1.0`.
    pub real_literals: (Primitive, Primitive),
    /// What goes before a property's name in that of its getter.
    pub getter_prefix: &'static str,
    pub setter_prefix: &'static str,
    /// Whether a handle is written `T@`. If not, a class's name stands for a handle.
    pub has_explicit_handles: bool,
    /// Whether a class can declare types.
    pub has_member_types: bool,
    pub has_using_namespace: bool,
    /// Whether the values of an enum can be named without it.
    pub has_unscoped_enums: bool,
    /// Whether a name by itself is a field, where a class has an accessor of that name too.
    pub has_field_before_accessor: bool,
    /// Whether a `mixin` function is a method of its first parameter.
    pub has_mixin_functions: bool,
    /// Whether a lambda is a value like any other, which can be stored and compared.
    pub has_function_handles: bool,
    /// Whether parameters and loop variables that are taken by value cannot be changed.
    pub has_const_parameters: bool,
    /// Whether a function can take any variable by reference.
    pub has_references: bool,
    pub has_array_algorithms: bool,
    /// Whether a lambda can capture a local that exists only under an `#if`.
    pub has_conditional_captures: bool,
    /// Whether a lambda can stand in the initializer of a global.
    pub has_global_lambdas: bool,
    /// What to do about a lambda in a member's initializer.
    pub member_initializer_help: &'static str,
    /// How to make the engine's types known.
    pub declarations_help: &'static str,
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

/// The differences that take code to tell.
pub(crate) trait Rules: Sync {
    /// Whether the compiler has no syntax for this node, though the other dialect's does.
    fn is_foreign(&self, node: Node<'_>) -> bool;

    /// Whether a variable of this type refers to an object, rather than holding a value.
    fn is_handle(&self, ty: &Type<'_>) -> bool;

    /// The type of an `auto` that is given this value. `says_handle` is for `auto@`.
    fn auto<'a>(&self, value: Type<'a>, says_handle: bool) -> Option<Type<'a>>;

    /// Whether a function's parameter is passed as a delegate's, given that they are of one type.
    fn is_passed_as(&self, own: &Type<'_>, delegates: &Type<'_>) -> bool;

    /// Whether these two parameters take a callback together.
    fn is_pair(&self, _first: &Type<'_>, _second: &Type<'_>) -> bool {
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

    // The rest are the engine's habits of naming. They are asked only about what no source declares.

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
