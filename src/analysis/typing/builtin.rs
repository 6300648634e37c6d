//! The little that is known of the engines' own types. Each entry is a declaration in the engine's bindings.

use crate::analysis::symbols::Type;

/// Names, and the type that they all have.
type Table = &'static [(&'static [&'static str], &'static str)];

fn look_up(table: Table, name: &str) -> Option<Type> {
    table.iter().find(|(names, _)| names.contains(&name)).map(|&(_, ty)| Type::named(ty))
}

pub(super) fn is_actor(ty: &Type) -> bool {
    ty.unreal_prefix() == Some('A')
}

pub(super) fn is_vector(ty: &Type) -> bool {
    ty.is("FVector") || ty.is("FVector2D")
}

/// Engine structs that script often takes, and that are certainly not delegates.
pub(crate) fn is_known_value_type(ty: &Type) -> bool {
    const NAMES: &[&str] = &[
        "FColor",
        "FGameplayTag",
        "FHitResult",
        "FLinearColor",
        "FName",
        "FQuat",
        "FRotator",
        "FString",
        "FText",
        "FTimerHandle",
        "FTransform",
        "FVector",
        "FVector2D",
    ];
    NAMES.contains(&ty.name.as_str())
}

/// What a loop over a container gives. A map gives an iterator, which cannot be kept.
pub(super) fn element(container: &Type) -> Option<Type> {
    let is_sequence = matches!(container.name.as_str(), "TArray" | "TSet" | "array");
    container.arguments.first().filter(|_| is_sequence).cloned()
}

/// `X` of `Vector.X`, or a getter that is used as a property.
pub(super) fn property(owner: &Type, name: &str) -> Option<Type> {
    let fields: Table = match owner.name.as_str() {
        "FVector" | "FVector2D" | "FQuat" => &[(&["X", "Y", "Z", "W"], "float64")],
        "FRotator" => &[(&["Pitch", "Yaw", "Roll"], "float64")],
        "FLinearColor" => &[(&["R", "G", "B", "A"], "float32")],
        _ => &[],
    };
    look_up(fields, name).or_else(|| method(owner, &format!("Get{name}")))
}

pub(super) fn method(owner: &Type, name: &str) -> Option<Type> {
    const ACTOR: Table = &[
        (
            &[
                "GetActorLocation",
                "GetActorScale3D",
                "GetActorForwardVector",
                "GetActorRightVector",
                "GetActorUpVector",
            ],
            "FVector",
        ),
        (&["GetActorRotation"], "FRotator"),
        (&["GetActorQuat"], "FQuat"),
        (&["GetActorTransform"], "FTransform"),
        (&["ActorHasTag"], "bool"),
    ];
    const SCENE_COMPONENT: Table = &[
        (&["GetWorldLocation", "GetRelativeLocation", "GetForwardVector", "GetRightVector", "GetUpVector"], "FVector"),
        (&["GetWorldRotation", "GetRelativeRotation"], "FRotator"),
        (&["GetWorldTransform", "GetRelativeTransform"], "FTransform"),
        (&["GetOwner"], "AActor"),
    ];
    const VECTOR: Table = &[
        (&["Size", "SizeSquared", "Size2D", "DotProduct", "Distance", "DistSquared", "Dist2D"], "float64"),
        (
            &[
                "GetSafeNormal",
                "GetSafeNormal2D",
                "CrossProduct",
                "GetClampedToMaxSize",
                "VectorPlaneProject",
                "ProjectOnToNormal",
                "RotateAngleAxis",
            ],
            "FVector",
        ),
        (&["Rotation", "ToOrientationRotator"], "FRotator"),
        (&["IsZero", "IsNearlyZero", "Equals"], "bool"),
    ];
    const ROTATION: Table = &[
        (&["GetForwardVector", "GetRightVector", "GetUpVector", "Vector", "RotateVector", "UnrotateVector"], "FVector"),
        (&["Quaternion"], "FQuat"),
        (&["Rotator"], "FRotator"),
    ];
    const TRANSFORM: Table = &[
        (
            &[
                "GetLocation",
                "GetScale3D",
                "TransformPosition",
                "InverseTransformPosition",
                "TransformVector",
                "InverseTransformVector",
            ],
            "FVector",
        ),
        (&["GetRotation"], "FQuat"),
        (&["Rotator"], "FRotator"),
    ];
    const CONTAINER: Table = &[
        (&["Num", "FindIndex", "Len"], "int"),
        (&["IsEmpty", "Contains", "IsValidIndex", "StartsWith", "EndsWith"], "bool"),
    ];

    let argument = |index: usize| owner.arguments.get(index).cloned();
    match (owner.name.as_str(), name) {
        ("TArray", "opIndex" | "Last") | ("array", "opIndex") => argument(0),
        ("TMap", "opIndex" | "FindOrAdd") => argument(1),
        ("TWeakObjectPtr" | "TSoftObjectPtr", "Get")
        | ("TOptional", "GetValue")
        | ("TSubclassOf", "GetDefaultObject") => argument(0),
        ("TArray" | "TMap" | "TSet" | "FString", _) => look_up(CONTAINER, name),
        ("array" | "string", "length") => Some(Type::named("uint")),
        ("array" | "string", "isEmpty") => Some(Type::named("bool")),
        ("FName" | "FText" | "FVector" | "FRotator", "ToString") => Some(Type::named("FString")),
        ("FVector", _) => look_up(VECTOR, name),
        ("FRotator" | "FQuat", _) => look_up(ROTATION, name),
        ("FTransform", _) => look_up(TRANSFORM, name),
        ("UActorComponent", "GetOwner") => Some(Type::named("AActor")),
        ("USceneComponent" | "UPrimitiveComponent" | "UStaticMeshComponent" | "USkeletalMeshComponent", _) => {
            look_up(SCENE_COMPONENT, name)
        }
        _ => look_up(ACTOR, name).filter(|_| is_actor(owner)),
    }
}

/// `FVector::UpVector`, or a value of an engine enum.
pub(super) fn constant(scope: &Type, name: &str) -> Option<Type> {
    let is_of_scope = match scope.name.as_str() {
        "FVector" | "FVector2D" => name.ends_with("Vector"),
        "FRotator" => name == "ZeroRotator",
        "FQuat" | "FTransform" => name == "Identity",
        "FLinearColor" | "FColor" => true,
        _ => scope.unreal_prefix() == Some('E'),
    };
    is_of_scope.then(|| scope.clone())
}

/// `argument_type` gives the type that all the arguments share.
pub(super) fn static_function(scope: &Type, name: &str, argument_type: impl FnOnce() -> Option<Type>) -> Option<Type> {
    match (scope.name.as_str(), name) {
        ("System", "SetTimer") => Some(Type::named("FTimerHandle")),
        (_, "StaticClass") => Some(Type::named("UClass")),
        ("FRotator" | "FQuat", _) if name.starts_with("MakeFrom") => Some(scope.clone()),
        ("Math", "Abs" | "Min" | "Max" | "Clamp" | "RandRange") => {
            argument_type().filter(|ty| ["int", "float", "float32", "float64"].iter().any(|name| ty.is(name)))
        }
        _ => None,
    }
}

/// Functions in a class's namespace that give an object of that class.
pub(super) fn finds_instance(name: &str) -> bool {
    matches!(name, "Get" | "GetOrCreate" | "Create" | "Spawn" | "GetSettings")
}

/// For a function whose result is typed by a class argument, which argument that is.
pub(super) fn class_argument(function: &str) -> Option<usize> {
    match function {
        "SpawnActor"
        | "SpawnPersistentActor"
        | "GetComponent"
        | "GetComponentByClass"
        | "GetOrCreateComponent"
        | "CreateComponent" => Some(0),
        "NewObject" => Some(1),
        _ => None,
    }
}

pub(super) fn operator(left: &Type, operator: &str, right: Option<&Type>) -> Option<Type> {
    let is_right_same = right.is_some_and(|right| right.name == left.name);
    let keeps_type = match (left.name.as_str(), operator) {
        ("FString" | "string", "+")
        | ("FVector" | "FVector2D", "+" | "-" | "*" | "/")
        | ("FRotator", "+" | "-" | "*") => true,
        ("FQuat" | "FTransform", "*") => is_right_same,
        _ => false,
    };
    keeps_type.then(|| left.clone())
}
