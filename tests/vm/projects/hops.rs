//! The ways in which one step of a route hands a delegate or an event to the next.
//!
//! Every template has a `Shelf` in scope. Besides the marks of `draft`, it may use these:
//!
//! | Mark | Becomes |
//! | --- | --- |
//! | `@Value` | The expression that is handed on |
//! | `@Next` | The rest of the route, which is given the hop's `result` |
//! | `%` | An ending that makes a name unique |
//! | `@Name` | A common name for a function, such as `Add` |
//! | `@Parameter` | A parameter called `Job` |
//! | `@Relay` | Statements that make `Relay%`, a `URelay%` with the same `Shelf` |
//! | `@Lacking` | A method that events have and delegates lack, or the reverse |

/// What `@Value` may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    /// A bare lambda too.
    Anything,
    /// An expression of the type, which is evaluated once.
    Typed,
    /// An expression of the type with no lambda in it.
    Variable,
    /// As `Variable`, but no event.
    DelegateVariable,
    /// Only a bare lambda.
    Lambda,
}

pub struct Hop {
    pub name: &'static str,
    pub takes: Takes,
    pub statements: &'static str,
    /// What `asl` must see to rewrite a lambda in `@Value`.
    pub callee: &'static str,
    /// What any script may declare.
    pub elsewhere: &'static str,
    /// What any script that is rewritten may declare.
    pub with_lambda: &'static str,
    pub result: &'static str,
    /// Whether it makes a closure that captures the value, and hands that on.
    pub wraps: bool,
    /// Whether the value is the argument of one known function, which does nothing with it but `@Next`.
    pub is_plain_call: bool,
}

const HOP: Hop = Hop {
    name: "",
    takes: Takes::Anything,
    statements: "",
    callee: "",
    elsewhere: "",
    with_lambda: "",
    result: "Job",
    wraps: false,
    is_plain_call: false,
};

pub const ALL: &[Hop] = &[
    // Callees
    Hop {
        name: "method",
        statements: "@Relay Relay%.@Name(@Value);",
        callee: "class URelay% : UObject { UShelf$ Shelf; void ~@Name~(@Parameter) { @Next } }",
        is_plain_call: true,
        ..HOP
    },
    Hop {
        name: "method of a struct",
        statements: "FRelay% Relay%; Relay%.Shelf = Shelf; Relay%.@Name(@Value);",
        callee: "struct FRelay% { UShelf$ Shelf; void ~@Name~(@Parameter) { @Next } }",
        is_plain_call: true,
        ..HOP
    },
    Hop {
        name: "method of the same name",
        statements: "@Relay Relay%.@Name(@Value);",
        callee: "class URelay% : UObject { UShelf$ Shelf;
            void @Name(@Parameter) { FInner% Inner; Inner.Shelf = Shelf; Inner.@Name(Job); } }",
        elsewhere: "struct FInner% { UShelf$ Shelf; void ~@Name~(@Parameter) { @Next } }",
        ..HOP
    },
    Hop {
        name: "function in a namespace",
        statements: "Outer%::Inner::@Name(Shelf, @Value);",
        callee: "namespace Outer% { void @Name(UShelf$ Shelf, @Parameter) { Job.@Call(); }
            namespace ~Inner~ { void ~@Name~(UShelf$ Shelf, @Parameter) { @Next } } }",
        is_plain_call: true,
        ..HOP
    },
    Hop {
        name: "named argument",
        statements: "Pass%(Shelf, Job = @Value);",
        callee: "void ~Pass%~(UShelf$ Shelf, @Job Other = @Job(), @Job Job = @Job()) { Other.@Call(); @Next }",
        is_plain_call: true,
        ..HOP
    },
    Hop {
        name: "recursion",
        statements: "Ping%(Shelf, @Value, 2);",
        callee: "void Ping%(UShelf$ Shelf, @Parameter, int Left) { Pong%(Shelf, Job, Left - 1); }",
        elsewhere: "void ~Pong%~(UShelf$ Shelf, @Parameter, int Left) {
            if (Left > 0) { Ping%(Shelf, Job, Left); } else { @Next } }",
        ..HOP
    },
    Hop {
        name: "pair",
        takes: Takes::Lambda,
        statements: "Pass%(Shelf, @Value);",
        callee: "void Pass%(UShelf$ Shelf, UObject Object, FName Function) { @Job Job(Object, Function); @Next }",
        ..HOP
    },
    Hop {
        name: "operator",
        takes: Takes::Typed,
        statements: "FRelay% Relay%; Relay%.Shelf = Shelf; Relay% += @Value;",
        callee: "struct FRelay% { UShelf$ Shelf; void opAddAssign(@Parameter) { @Next } }",
        ..HOP
    },
    Hop {
        name: "call operator",
        takes: Takes::Typed,
        statements: "FRelay% Offer%; Offer%.Shelf = Shelf; Offer%(@Value);",
        callee: "struct FRelay% { UShelf$ Shelf; void opCall(@Parameter) { @Next } }
            void Offer%(@Parameter) { Job.@Call(); }",
        ..HOP
    },
    // Overloads
    Hop {
        name: "overload",
        statements: "@Relay Relay%.@Name(@Value, true);",
        callee: "class URelay% : UObject { UShelf$ Shelf;
            void @Name(@Parameter, FName Label) { Job.@Call(); }
            void ~@Name~(@Parameter, bool bKeep) { @Next } }",
        is_plain_call: true,
        ..HOP
    },
    Hop {
        name: "overload in another script",
        takes: Takes::Typed,
        statements: "Pass%(Shelf, @Value, 1);",
        callee: "void Pass%(UShelf$ Shelf, @Parameter, float Delay) { Job.@Call(); }",
        elsewhere: "void ~Pass%~(UShelf$ Shelf, @Parameter, int Count) { @Next }",
        ..HOP
    },
    // Overrides
    Hop {
        name: "override",
        statements: "URelay% Relay% = MakeRelay%(Shelf); Relay%.@Name(@Value);",
        callee: "class URelay% : UObject { UShelf$ Shelf; void @Name(@Parameter) { Job.@Call(); } }",
        elsewhere: "class UChild% ~: ~URelay%~ { void ~@Name~(@Job ~Renamed~) override { @Next } }
            URelay% MakeRelay%(UShelf$ Shelf) {
                URelay% Made = NewObject(Shelf, UChild%); Made.Shelf = Shelf; return Made; }",
        result: "Renamed",
        ..HOP
    },
    Hop {
        name: "override in a grandchild",
        statements: "URelay% Relay% = MakeRelay%(Shelf); Relay%.Begin(@Value);",
        callee: "class URelay% : UObject { UShelf$ Shelf;
            void Begin(@Parameter) { @Name(Job); } void @Name(@Parameter) {} }",
        elsewhere: "class UChild% : URelay% {}
            class UGrandchild% ~: ~UChild%~ { void ~@Name~(@Parameter) override { @Next } }
            URelay% MakeRelay%(UShelf$ Shelf) {
                URelay% Made = NewObject(Shelf, UGrandchild%); Made.Shelf = Shelf; return Made; }",
        ..HOP
    },
    Hop {
        name: "call of the parent's method",
        statements: "@Relay Relay%.@Name(@Value);",
        callee: "class URelay% : UParent% { void @Name(@Parameter) override { Super::@Name(Job); } }",
        elsewhere: "class UParent% : UObject { UShelf$ Shelf; void ~@Name~(@Parameter) { @Next } }",
        ..HOP
    },
    // Mixins
    Hop {
        name: "mixin",
        takes: Takes::Typed,
        statements: "Shelf.Pass%(@Value);",
        callee: "mixin void ~Pass%~(UShelf$ Shelf, @Parameter) { @Next }",
        is_plain_call: true,
        ..HOP
    },
    Hop {
        name: "mixin of the delegate",
        takes: Takes::Variable,
        statements: "@Value.@Lacking(Shelf, ETag%::Only);",
        elsewhere: "enum ETag% { Only } mixin void @Lacking(@Job Job, UShelf$ Shelf, ETag% Tag) { @Next }",
        ..HOP
    },
    // Members and accessors
    Hop {
        name: "member of an object",
        statements: "@Relay Relay%.Pending = @Value; Relay%.Flush();",
        callee: "class URelay% : UObject { UShelf$ Shelf; @Job ~Pending~; void Flush() { @Next } }",
        result: "Pending",
        ..HOP
    },
    Hop {
        name: "setter",
        takes: Takes::Typed,
        statements: "@Relay Relay%.Pending = @Value;",
        callee: "class URelay% : UObject { UShelf$ Shelf; void ~SetPending~(@Parameter) property { @Next } }",
        ..HOP
    },
    Hop {
        name: "setter and getter",
        statements: "@Relay Relay%.Pending = @Value;",
        callee: "class URelay% : UObject { UShelf$ Shelf;
            @Job ~GetPending~() property { return @Job(); }
            void ~SetPending~(@Parameter) property { @Next } }",
        ..HOP
    },
    // Values
    Hop {
        name: "member of a struct",
        statements: "FBox% Box%; Box%.Job = @Value; Pass%(Shelf, Box%);",
        callee: "struct FBox% { @Job Job; }",
        elsewhere: "void Pass%(UShelf$ Shelf, FBox% Box) { FBox% Copy = Box; @Next }",
        result: "Copy.Job",
        ..HOP
    },
    Hop {
        name: "constructor",
        takes: Takes::Typed,
        statements: "FBox% Box% = FBox%(@Value); @Next",
        callee: "struct FBox% { @Job Held; FBox%() {} ~FBox%~(@Parameter) { Held = Job; } }",
        result: "Box%.Held",
        ..HOP
    },
    Hop {
        name: "array",
        takes: Takes::Typed,
        statements: "TArray<@Job> List%; List%.Add(@Value); @Next",
        result: "List%[0]",
        ..HOP
    },
    Hop {
        name: "map",
        takes: Takes::Typed,
        statements: "TMap<int, @Job> Table%; Table%.Add(1, @Value); for (auto Pair% : Table%) { @Next }",
        result: "Pair%.Value",
        ..HOP
    },
    Hop {
        name: "optional local",
        takes: Takes::Typed,
        statements: "TOptional<@Job> Maybe%; Maybe%.Set(@Value); @Next",
        result: "Maybe%.GetValue()",
        ..HOP
    },
    Hop {
        name: "optional parameter",
        takes: Takes::Typed,
        statements: "Pass%(Shelf, @Value);",
        callee: "void ~Pass%~(UShelf$ Shelf, TOptional<@Job> ~Maybe) { @Next }",
        result: "Maybe.GetValue()",
        ..HOP
    },
    Hop {
        name: "reference parameter",
        statements: "@Job Copy%; CopyTo%(@Value, Copy%); @Next",
        callee: "void ~CopyTo%~(@Parameter, @Job& Out) { Out = ~Job~; }",
        result: "Copy%",
        ..HOP
    },
    Hop {
        name: "return value",
        statements: "@Job Copy% = Same%(@Value); @Next",
        callee: "@Job ~Same%~(@Parameter) { return ~Job~; }",
        result: "Copy%",
        ..HOP
    },
    Hop {
        name: "conditional",
        takes: Takes::Variable,
        statements: "@Job Unbound%; @Job Copy% = IsValid(Shelf) ? @Value : Unbound%; @Next",
        result: "Copy%",
        ..HOP
    },
    Hop {
        name: "object and function name",
        takes: Takes::DelegateVariable,
        statements: "@Job Copy%;
            if (@Value.IsBound()) { Copy%.BindUFunction(@Value.~GetUObject(), @Value.GetFunctionName()); } @Next",
        result: "Copy%",
        ..HOP
    },
    // Captures
    Hop {
        name: "capture of a bound lambda",
        statements: "@Job Copy% = Wrap%(@Value); @Next",
        callee: "@Job Wrap%(@Parameter) { @Job Made; Made.@Bind([Job]() { Job.@Call(); }); return Made; }",
        result: "Copy%",
        wraps: true,
        ..HOP
    },
    Hop {
        name: "default capture of a bound lambda",
        takes: Takes::Typed,
        statements: "@Job Copy% = Wrap%(@Value); @Next",
        with_lambda: "@Job Wrap%(@Parameter) { @Job Made; Made.@Bind([=]() { Job.@Call(); }); return Made; }",
        result: "Copy%",
        wraps: true,
        ..HOP
    },
    Hop {
        name: "capture of a called lambda",
        statements: "Pass%(Shelf, @Value);",
        callee: "void Pass%(UShelf$ Shelf, @Parameter) { auto Later = [&] { @Next }; Later(); }",
        ..HOP
    },
    // Text
    Hop {
        name: "format string",
        takes: Takes::Variable,
        statements: "FString Text% = f\"Passed {Pass%(Shelf, @Value)} on.\";",
        elsewhere: "int Pass%(UShelf$ Shelf, @Parameter) { @Next return 1; }",
        ..HOP
    },
    Hop {
        name: "statement under #if",
        takes: Takes::Variable,
        statements: "@Job Copy%;\n#if RELEASE\n@Value.@Call();\n#else\nCopy% = @Value;\n#endif\n@Next",
        result: "Copy%",
        ..HOP
    },
    Hop {
        name: "function under #if",
        statements: "Pass%(Shelf, @Value);",
        callee: "#if RELEASE\nvoid Pass%(UShelf$ Shelf, @Parameter) { Job.@Call(); }
#else\nvoid ~Pass%~(UShelf$ Shelf, @Parameter) { @Next }\n#endif",
        is_plain_call: true,
        ..HOP
    },
];
