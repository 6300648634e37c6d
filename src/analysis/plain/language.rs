//! The rules of upstream's compiler.

use std::sync::LazyLock;

use crate::analysis::language::{Language, Rules};
use crate::symbols::{Declarations, Origin, Primitive, Reference, Type, TypeKind};
use crate::syntax::{Kind, Node};

static BUILT_IN: LazyLock<Declarations> =
    LazyLock::new(|| Declarations::of_text(include_str!("../../../declarations/plain.as"), Origin::BuiltIn));

pub(crate) static LANGUAGE: Language = Language {
    name: "plain AngelScript",
    flag: "plain",
    built_in: &BUILT_IN,
    string_type: "string",
    array_type: "array",
    float: Primitive::Float32,
    real_literals: (Primitive::Float, Primitive::Double),
    getter_prefix: "get_",
    setter_prefix: "set_",
    has_explicit_handles: true,
    has_member_types: true,
    has_using_namespace: true,
    has_unscoped_enums: true,
    has_field_before_accessor: false,
    has_mixin_functions: false,
    has_function_handles: true,
    has_const_parameters: false,
    has_references: false,
    has_array_algorithms: false,
    has_conditional_captures: false,
    has_global_lambdas: true,
    member_initializer_help: "assign the lambda in a constructor",
    declarations_help: "or declare the application's types in `as.predefined`",
    last_capture_note: None,
    foreign_words: &[
        "UCLASS",
        "USTRUCT",
        "UENUM",
        "UINTERFACE",
        "UFUNCTION",
        "UPROPERTY",
        "UMETA",
        "delegate",
        "event",
        "default",
        "n\"",
    ],
    rules: &Upstream,
};

struct Upstream;

impl Rules for Upstream {
    fn is_foreign(&self, node: Node<'_>) -> bool {
        matches!(node.kind(), Kind::Macro | Kind::DelegateDeclaration | Kind::DefaultStatement | Kind::NameLiteral)
    }

    fn is_handle(&self, ty: &Type<'_>) -> bool {
        ty.is_explicit_handle()
    }

    /// `auto` makes a handle wherever it can, and only the application knows that of its types.
    fn auto<'a>(&self, value: Type<'a>, says_handle: bool) -> Option<Type<'a>> {
        let is_reference_type = match &value.kind {
            TypeKind::Primitive(_) | TypeKind::Handle { .. } => false,
            TypeKind::Array(_) => true,
            TypeKind::Declared { symbol, .. } if symbol.states_its_kind() => match symbol.class() {
                Some(class) => !class.is_struct,
                None => symbol.delegate_kind().is_some(),
            },
            TypeKind::Declared { .. } | TypeKind::Undeclared { .. } if says_handle => true,
            TypeKind::Declared { .. } | TypeKind::Undeclared { .. } | TypeKind::Unstated => return None,
        };
        Some(if is_reference_type { value.into_handle() } else { value })
    }

    fn is_passed_as(&self, own: &Type<'_>, delegates: &Type<'_>) -> bool {
        let passing = |ty: &Type<'_>| {
            let reference = if ty.reference == Some(Reference::Plain) { Some(Reference::InOut) } else { ty.reference };
            (reference, ty.is_const && (reference.is_some() || ty.is_explicit_handle()))
        };
        passing(own) == passing(delegates)
    }
}
