//! The rules of Hazelight's compiler, and Unreal's naming conventions.

use std::sync::LazyLock;

use super::vocabulary;
use crate::analysis::algorithms::Container;
use crate::analysis::language::{ByValue, CallForm, ClassValue, Initializer, Language, NamingHeuristic, Rules};
use crate::analysis::vocabulary::Word;
use crate::symbols::{Declarations, Origin, Parameter, Primitive, Reference, Symbol, Symbols, Type};
use crate::syntax::{Field, Kind, Node, Specifier};

const DECLARATIONS: &str = concat!(
    include_str!("../../../declarations/unreal/types.as"),
    include_str!("../../../declarations/unreal/math.as"),
    include_str!("../../../declarations/unreal/members/actors.as"),
    include_str!("../../../declarations/unreal/members/components.as"),
    include_str!("../../../declarations/unreal/members/widgets.as"),
    include_str!("../../../declarations/unreal/members/world.as"),
    include_str!("../../../declarations/unreal/callbacks/abilities.as"),
    include_str!("../../../declarations/unreal/callbacks/ability_tasks.as"),
    include_str!("../../../declarations/unreal/callbacks/actors.as"),
    include_str!("../../../declarations/unreal/callbacks/ai.as"),
    include_str!("../../../declarations/unreal/callbacks/animation.as"),
    include_str!("../../../declarations/unreal/callbacks/audio.as"),
    include_str!("../../../declarations/unreal/callbacks/components.as"),
    include_str!("../../../declarations/unreal/callbacks/editor.as"),
    include_str!("../../../declarations/unreal/callbacks/editor_events.as"),
    include_str!("../../../declarations/unreal/callbacks/input.as"),
    include_str!("../../../declarations/unreal/callbacks/loading.as"),
    include_str!("../../../declarations/unreal/callbacks/online.as"),
    include_str!("../../../declarations/unreal/callbacks/parameters.as"),
    include_str!("../../../declarations/unreal/callbacks/physics.as"),
    include_str!("../../../declarations/unreal/callbacks/platform.as"),
    include_str!("../../../declarations/unreal/callbacks/synthesis.as"),
    include_str!("../../../declarations/unreal/callbacks/timers.as"),
    include_str!("../../../declarations/unreal/callbacks/traces.as"),
    include_str!("../../../declarations/unreal/callbacks/widgets.as"),
);

static BUILT_IN: LazyLock<Declarations> = LazyLock::new(|| Declarations::of_text(DECLARATIONS, Origin::BuiltIn));

pub(crate) static LANGUAGE: Language = Language {
    name: "UE-Angelscript",
    flag: "unreal",
    built_in: &BUILT_IN,
    string_type: "FString",
    name_type: Some("FName"),
    array_type: "TArray",
    float: Primitive::Float64,
    // Neither is `float`, whose width is a project's choice.
    real_literals: (Primitive::Float32, Primitive::Float64),
    getter_prefix: "Get",
    setter_prefix: "Set",
    declarations_help: "or run `asl api` to import the engine's types",
    missing_method_help: "declare the method; if it is a mixin from C++ or from another script root, \
        declare it in a `.predefined` file",
    last_capture_note: Some("note that a lambda with no captures is bound only once, even if you bind it twice"),
    foreign_words: &["@", "funcdef", " is ", "!is"],
    rules: &Fork,
};

/// C++'s names for a delegate's constructor.
pub(super) const CREATORS: [&str; 2] = ["CreateLambda", "CreateWeakLambda"];

/// What a loop over a map gives.
const MAP_ITERATOR: &str = "TMapIterator";
const CONST_MAP_ITERATOR: &str = "TMapConstIterator";

struct Fork;

/// The letter that starts an Unreal name and tells its kind: `A` of `AActor`, `F` of `FVector`.
fn prefix(name: &str) -> Option<char> {
    let mut letters = name.chars();
    match (letters.next(), letters.next()) {
        (first, Some(second)) if !second.is_ascii_lowercase() => first,
        _ => None,
    }
}

/// The prefix of a type that no source declares.
fn undeclared_prefix(ty: &Type<'_>) -> Option<char> {
    prefix(ty.undeclared_name()?)
}

/// What the engine makes of a parameter of a `UFUNCTION`.
#[derive(PartialEq)]
enum Passing {
    Value,
    Reference,
    Out,
}

/// It takes `const T&` as `T`, and an array always by reference.
fn passing(ty: &Type<'_>) -> Passing {
    match ty.reference {
        Some(Reference::Out) => Passing::Out,
        _ if ty.is_named("TArray") => Passing::Reference,
        Some(Reference::Plain | Reference::InOut) if ty.is_const => Passing::Value,
        Some(_) => Passing::Reference,
        None => Passing::Value,
    }
}

impl Rules for Fork {
    fn is_foreign(&self, node: Node<'_>) -> bool {
        matches!(node.kind(), Kind::HandleType | Kind::FuncdefDeclaration)
            || (node.role() == Field::Operator && matches!(node.text(), "@" | "is" | "!is"))
    }

    fn is_handle(&self, ty: &Type<'_>) -> bool {
        match ty.declaration() {
            _ if !ty.arguments().is_empty() => false,
            Some(symbol) => symbol.class().is_some_and(|class| !class.is_struct),
            None => matches!(undeclared_prefix(ty), Some('A' | 'I' | 'U')),
        }
    }

    fn may_be_object(&self, _ty: &Type<'_>) -> bool {
        false
    }

    /// The name of a class stands for a handle.
    fn handle_of<'a>(&self, object: Type<'a>) -> Type<'a> {
        object
    }

    fn is_root_class(&self, ty: &Type<'_>) -> bool {
        ty.is_named("UObject")
    }

    fn auto<'a>(&self, value: Type<'a>, _says_handle: bool) -> Option<Type<'a>> {
        Some(value)
    }

    fn auto_keeps_const(&self, _value: &Type<'_>, _says_handle: bool) -> bool {
        true
    }

    fn cast_keeps_const(&self) -> bool {
        false
    }

    fn loop_variable<'a>(&self, symbols: &Symbols<'a>, container: &Type<'a>) -> Option<Type<'a>> {
        if container.is_named("TArray") || container.is_named("TSet") {
            container.arguments().first().cloned()
        } else if container.is_named("TMap") {
            let iterator = if container.is_const { CONST_MAP_ITERATOR } else { MAP_ITERATOR };
            symbols.instance_of(iterator, container.arguments().to_vec())
        } else {
            None
        }
    }

    fn is_iterator(&self, ty: &Type<'_>) -> bool {
        ty.is_named(MAP_ITERATOR) || self.is_const_iterator(ty)
    }

    fn is_const_iterator(&self, ty: &Type<'_>) -> bool {
        ty.is_named(CONST_MAP_ITERATOR)
    }

    fn class_value<'a>(&self, ty: &Type<'a>) -> Option<ClassValue<'a>> {
        if ty.is_named("TSubclassOf") {
            ty.arguments().first().cloned().map(ClassValue::Of)
        } else {
            ty.is_named("UClass").then_some(ClassValue::OfAnyClass)
        }
    }

    fn gives_own_class(&self, function: &str) -> bool {
        function == "StaticClass"
    }

    fn finds_types_in_classes(&self) -> bool {
        false
    }

    fn finds_enum_values_unqualified(&self) -> bool {
        false
    }

    fn prefers_field_to_accessor(&self) -> bool {
        true
    }

    fn by_value(&self) -> ByValue {
        ByValue::ConstAlias
    }

    fn may_call_any_method_from_const(&self) -> bool {
        false
    }

    fn is_invocation(&self, _delegate: Symbol<'_>, method: &str) -> bool {
        matches!(method, "Execute" | "ExecuteIfBound" | "Broadcast")
    }

    /// Only its name tells a second function from a tag.
    fn names_function(&self, parameter: &Parameter) -> bool {
        parameter.ty.is("FName") && ["Function", "Callback"].iter().any(|word| parameter.name.contains(word))
    }

    fn declares_all_callbacks_of(&self, ty: &Type<'_>) -> bool {
        ty.delegate().is_some()
            || ["TArray", "TSet", "TMap", "TOptional", "UObject"].iter().any(|name| ty.is_named(name))
    }

    fn is_lambda_a_handle(&self) -> bool {
        false
    }

    fn can_pass_any_reference(&self) -> bool {
        true
    }

    fn can_capture_conditional_local(&self) -> bool {
        true
    }

    fn refuses_lambda_in(&self, initializer: Initializer) -> Option<&'static str> {
        Some(match initializer {
            Initializer::OfGlobal => "write a function that returns the lambda, and call that function here",
            Initializer::OfMember => "initializers run during construction; bind the lambda in `BeginPlay`",
        })
    }

    fn container(&self, ty: &Type<'_>) -> Option<Container> {
        match ty.arguments() {
            [_] if ty.is_named("TArray") => Some(Container::Array),
            [_] if ty.is_named("TSet") => Some(Container::Set),
            [_, _] if ty.is_named("TMap") => Some(Container::Map),
            _ => None,
        }
    }

    fn optional_of<'a>(&self, symbols: &Symbols<'a>, value: Type<'a>) -> Option<Type<'a>> {
        if self.is_handle(&value) { Some(value) } else { symbols.instance_of("TOptional", vec![value]) }
    }

    fn specifiers(&self) -> Vec<Word> {
        Specifier::ALL.map(Word::specifier).into()
    }

    fn binders(&self, delegate: Option<Symbol<'_>>) -> Vec<Word> {
        vocabulary::binders(delegate.and_then(|delegate| delegate.delegate_kind()))
    }

    fn is_passed_as(&self, own: &Type<'_>, delegates: &Type<'_>) -> bool {
        passing(own) == passing(delegates) || (passing(own), passing(delegates)) == (Passing::Reference, Passing::Out)
    }

    fn is_pair(&self, first: &Type<'_>, second: &Type<'_>) -> bool {
        self.is_handle(first) && second.is_named("FName")
    }

    fn implicitly_made_from<'t, 'a>(&self, parameter: &'t Type<'a>) -> Option<&'t Type<'a>> {
        let takes_temporary = parameter.is_const || matches!(parameter.reference, None | Some(Reference::In));
        if parameter.is_named("TOptional") && takes_temporary { parameter.arguments().first() } else { None }
    }

    fn implied_base(&self, ty: &Type<'_>) -> Option<&'static str> {
        let name = match ty.declaration() {
            _ if !self.is_handle(ty) => return None,
            Some(symbol) if symbol.is_from_script() => return Some("UObject"),
            Some(symbol) => &symbol.item.name,
            None => ty.undeclared_name()?,
        };
        match prefix(name) {
            Some('A') => Some("AActor"),
            _ if ty.declaration().is_some() => Some("UObject"),
            _ => None,
        }
    }

    fn may_be_delegate(&self, ty: &Type<'_>) -> bool {
        undeclared_prefix(ty) == Some('F')
    }

    fn may_be_enum(&self, ty: &Type<'_>) -> bool {
        undeclared_prefix(ty) == Some('E')
    }

    fn is_template_type(&self, ty: &Type<'_>) -> bool {
        undeclared_prefix(ty) == Some('T')
    }

    fn has_unlisted_overloads(&self, scope: &str) -> bool {
        scope == "Math" || BUILT_IN.named("", scope).any(|ty| ty.class().is_some_and(|class| class.is_struct))
    }

    fn is_constant_of(&self, scope: &Type<'_>, name: &str) -> bool {
        match scope.declaration().map(|symbol| symbol.item.name.as_str()) {
            Some("FVector" | "FVector2D") => name.ends_with("Vector"),
            Some("FLinearColor" | "FColor") => true,
            _ => undeclared_prefix(scope) == Some('E'),
        }
    }

    fn result_of_call(&self, name: &str, form: &CallForm<'_>) -> Option<NamingHeuristic> {
        Some(match (name, form) {
            ("SpawnActor" | "SpawnPersistentActor", _) => NamingHeuristic::ClassArgument(0),
            ("GetComponent" | "GetComponentByClass" | "GetOrCreateComponent" | "CreateComponent", _) => {
                NamingHeuristic::ClassArgument(0)
            }
            ("NewObject", _) => NamingHeuristic::ClassArgument(1),
            ("Get" | "GetOrCreate" | "Create" | "Spawn" | "GetSettings", CallForm::Scoped(scope))
                if self.is_handle(scope) =>
            {
                NamingHeuristic::Scope
            }
            (_, CallForm::Scoped(_)) if CREATORS.contains(&name) => NamingHeuristic::Scope,
            ("AddLambda" | "AddWeakLambda", CallForm::Other) => NamingHeuristic::Named("UObject"),
            ("StaticClass", CallForm::Scoped(_)) => NamingHeuristic::Named("UClass"),
            (_, CallForm::Scoped(scope))
                if name.starts_with("MakeFrom") && (scope.is_named("FRotator") || scope.is_named("FQuat")) =>
            {
                NamingHeuristic::Scope
            }
            ("IsValid", CallForm::Free | CallForm::Other) => NamingHeuristic::Named("bool"),
            (_, CallForm::Free) if matches!(prefix(name), Some('E' | 'F')) => NamingHeuristic::Constructs,
            _ => return None,
        })
    }
}
