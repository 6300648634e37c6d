//! The rules of upstream's compiler.

use std::sync::LazyLock;

use crate::analysis::language::{ByValue, Initializer, Language, Rules};
use crate::analysis::vocabulary::Word;
use crate::symbols::{Declarations, Origin, Primitive, Reference, Symbol, Symbols, Type, TypeKind};
use crate::syntax::{Kind, Node, Specifier};

static BUILT_IN: LazyLock<Declarations> =
    LazyLock::new(|| Declarations::of_text(include_str!("../../../declarations/plain.as"), Origin::BuiltIn));

pub(crate) static LANGUAGE: Language = Language {
    name: "plain AngelScript",
    flag: "plain",
    built_in: &BUILT_IN,
    string_type: "string",
    name_type: None,
    array_type: "array",
    float: Primitive::Float32,
    real_literals: (Primitive::Float, Primitive::Double),
    getter_prefix: "get_",
    setter_prefix: "set_",
    declarations_help: "or declare the application's types in `as.predefined`",
    missing_method_help: "add the method to the class",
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

    fn may_be_object(&self, ty: &Type<'_>) -> bool {
        let is_value = ty.primitive().is_some()
            || ty.declaration().is_some_and(|symbol| symbol.class().is_none_or(|class| class.is_struct));
        !is_value && !ty.is_explicit_handle()
    }

    fn handle_of<'a>(&self, object: Type<'a>) -> Type<'a> {
        object.into_handle()
    }

    fn is_root_class(&self, _ty: &Type<'_>) -> bool {
        false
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

    /// `const auto` keeps its `const` for an object, and `const auto@` for a handle.
    fn auto_keeps_const(&self, value: &Type<'_>, says_handle: bool) -> bool {
        value.is_explicit_handle() == says_handle
    }

    fn cast_keeps_const(&self) -> bool {
        true
    }

    fn loop_variable<'a>(&self, _symbols: &Symbols<'a>, container: &Type<'a>) -> Option<Type<'a>> {
        if container.is_named("array") { container.arguments().first().cloned() } else { None }
    }

    fn finds_types_in_classes(&self) -> bool {
        true
    }

    fn finds_enum_values_unqualified(&self) -> bool {
        true
    }

    fn prefers_field_to_accessor(&self) -> bool {
        false
    }

    fn by_value(&self) -> ByValue {
        ByValue::Copy
    }

    /// Versions of upstream differ on this.
    fn may_call_any_method_from_const(&self) -> bool {
        true
    }

    fn is_invocation(&self, _delegate: Symbol<'_>, method: &str) -> bool {
        method == "opCall"
    }

    fn is_lambda_a_handle(&self) -> bool {
        true
    }

    /// With default settings, `int&` and `C@&` parameters are illegal.
    fn can_pass_any_reference(&self) -> bool {
        false
    }

    fn can_capture_conditional_local(&self) -> bool {
        false
    }

    fn refuses_lambda_in(&self, initializer: Initializer) -> Option<&'static str> {
        match initializer {
            Initializer::OfGlobal => None,
            Initializer::OfMember => Some("assign the lambda in a constructor"),
        }
    }

    fn specifiers(&self) -> Vec<Word> {
        [Specifier::Once, Specifier::Mutable].map(Word::specifier).into()
    }

    fn is_passed_as(&self, own: &Type<'_>, delegates: &Type<'_>) -> bool {
        let passing = |ty: &Type<'_>| {
            let reference = if ty.reference == Some(Reference::Plain) { Some(Reference::InOut) } else { ty.reference };
            (reference, ty.is_const && (reference.is_some() || ty.is_explicit_handle()))
        };
        passing(own) == passing(delegates)
    }
}
