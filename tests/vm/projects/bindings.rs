//! The ways to bind the lambda under test to the board's member, and to unbind it again.

use crate::draft::Kind;

/// A way to bind `@Lambda` to `@Slot`, the board's member.
pub struct Binding {
    pub name: &'static str,
    /// `None` if it suits delegates and events.
    pub only_kind: Option<Kind>,
    pub statements: &'static str,
    /// A function beside `Make$`. `@Board` is the board's class, and `@Const` makes it const if `Make$` is.
    pub helper: &'static str,
    /// Whether it works when `asl` does not know the types.
    pub is_explicit: bool,
    /// Whether `@Lambda` may be a callable local.
    pub takes_callable: bool,
    /// Whether the lambda meets the member in one statement, and not by way of a local or a function.
    pub is_direct: bool,
}

const BINDING: Binding = Binding {
    name: "",
    only_kind: None,
    statements: "",
    helper: "",
    is_explicit: false,
    takes_callable: true,
    is_direct: true,
};
const OF_DELEGATE: Binding = Binding { only_kind: Some(Kind::Delegate), ..BINDING };

pub const ALL: &[Binding] = &[
    Binding { name: "binder", statements: "@Slot.@Bind(@Lambda);", is_explicit: true, ..BINDING },
    Binding {
        name: "binder under #if",
        statements: "\n#if EDITOR\n@Slot.@Bind(@Lambda);\n#endif\n",
        is_explicit: true,
        ..BINDING
    },
    Binding { name: "assignment", statements: "@Slot = ~@Lambda;", ..OF_DELEGATE },
    Binding { name: "assignment of a delegate", statements: "@Slot = @Job(@Lambda);", ..OF_DELEGATE },
    Binding { name: "CreateLambda", statements: "@Slot = @Job::CreateLambda(@Lambda);", ..OF_DELEGATE },
    Binding {
        name: "through a local",
        statements: "@Job Local = @Lambda; @Slot = Local;",
        is_direct: false,
        ..OF_DELEGATE
    },
    Binding {
        name: "through a reference",
        statements: "Fill$(@Slot, Board, Id);",
        helper: "void Fill$(@Job& Out, @Board Board, int Id) @Const { Out.@Bind(@Lambda); }",
        is_direct: false,
        takes_callable: false,
        ..BINDING
    },
    Binding {
        name: "through a result",
        statements: "@Slot = Build$(Board, Id);",
        helper: "@Job Build$(@Board Board, int Id) @Const { return @Lambda; }",
        is_direct: false,
        takes_callable: false,
        ..OF_DELEGATE
    },
    Binding {
        name: "named owner of a delegate",
        statements: "@Slot.BindWeakLambda(Patron, @Lambda);",
        is_explicit: true,
        takes_callable: false,
        ..OF_DELEGATE
    },
    Binding {
        name: "named owner of an event",
        only_kind: Some(Kind::Event),
        statements: "@Slot.AddWeakLambda(Patron, @Lambda);",
        is_explicit: true,
        takes_callable: false,
        ..BINDING
    },
    Binding {
        name: "handle",
        only_kind: Some(Kind::Event),
        statements: "UObject Handle = @Slot.AddLambda(@Lambda); Shelf.Handle = Handle;",
        takes_callable: false,
        ..BINDING
    },
    Binding {
        name: "handle through a reference",
        only_kind: Some(Kind::Event),
        statements: "Shelf.Handle = Fill$(@Slot, Board, Id);",
        helper: "UObject Fill$(@Job& Out, @Board Board, int Id) @Const { return Out.AddLambda(@Lambda); }",
        takes_callable: false,
        is_direct: false,
        ..BINDING
    },
];

/// Functions beside `Make$` that unbind from the event of `Board`.
pub struct Unbinding {
    pub name: &'static str,
    pub functions: &'static str,
    /// Whether the event is given to another function.
    pub passes_member: bool,
}

pub const REMOVALS: &[Unbinding] = &[
    Unbinding {
        name: "RemoveLambda on the member",
        functions: "void Remove$(@Board Board, UObject Handle) @Const { @Slot.RemoveLambda(~Handle~); }",
        passes_member: false,
    },
    Unbinding {
        name: "RemoveLambda on a parameter",
        functions: "void Remove$(@Board Board, UObject Handle) @Const { RemoveFrom$(@Slot, Handle); }
    void RemoveFrom$(@Job& Event, UObject Handle) @Const { Event.RemoveLambda(~Handle~); }",
        passes_member: true,
    },
];

pub const UNBINDINGS: &[Unbinding] = &[
    Unbinding {
        name: "UnbindObject(this) on the member",
        functions: "void Unbind$(@Board Board) { Board.@Path.UnbindObject(~this~); }",
        passes_member: false,
    },
    Unbinding {
        name: "UnbindObject(this) on a parameter",
        functions: "void Unbind$(@Board Board) { UnbindFrom$(Board.@Path); }
    void UnbindFrom$(@Job& Event) { Event.UnbindObject(~this~); }",
        passes_member: true,
    },
];
