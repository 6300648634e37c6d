//! A studio's own clock, whose function `Schedule$` has a contract and keeps to it.
//!
//! ```angelscript
//! class UClock_7 : UObject
//! {
//!     TArray<FTask_7> Due;
//!     UFUNCTION(Meta = (CallbackLifetime = "Once"))
//!     void Schedule_7(FTask_7 Task) { Due.Add(Task); }
//! }
//! ```

use crate::draft::{Draft, Place};
use crate::freeing::Freeing;
use crate::rules::Handling;

pub const NAMED_OWNER: &str = "contract with a named owner";
pub const GETTER: &str = "contract of a call's result";

/// A contract, with one way to call the function that has it.
pub struct Contract {
    pub name: &'static str,
    /// What the function does in this call.
    pub handling: Handling,
    /// What the manual promises for this call.
    pub freeing: Freeing,
    meta: &'static str,
    /// The arguments after the callback.
    arguments: &'static str,
}

const ONCE_UNLESS_LOOPING: Contract = Contract {
    name: "Once, by the default argument",
    handling: Handling::NextTick,
    freeing: Freeing::AfterItRuns,
    meta: r#"CallbackLifetime = "Once", CallbackRepeatsIf = "bLooping""#,
    arguments: "",
};

const ALIVE_IN_RECEIVER: Contract = Contract {
    name: "CallbackAliveWhile of the receiver",
    handling: Handling::NextTick,
    freeing: Freeing::WhenLetGo,
    meta: r#"CallbackAliveWhile = "{receiver}.Has({object}, {function})""#,
    arguments: "",
};

const ALIVE_IN_WORLD: Contract = Contract {
    name: "CallbackAliveWhile with no receiver",
    meta: r#"CallbackAliveWhile = "Studio$::Has({object}, {function})""#,
    ..ALIVE_IN_RECEIVER
};

pub const ALL: &[Contract] = &[
    Contract {
        name: "Call",
        handling: Handling::AtOnce,
        freeing: Freeing::AfterTheCall,
        meta: r#"CallbackLifetime = "Call""#,
        arguments: "",
    },
    Contract { name: "Once", meta: r#"CallbackLifetime = "Once""#, ..ONCE_UNLESS_LOOPING },
    ONCE_UNLESS_LOOPING,
    Contract { name: "Once, by a named argument", arguments: ", bLooping = false", ..ONCE_UNLESS_LOOPING },
    Contract {
        name: "Once, but looping",
        handling: Handling::EveryTick,
        freeing: Freeing::WithItsOwner,
        arguments: ", true",
        ..ONCE_UNLESS_LOOPING
    },
    Contract {
        name: "Once, but looping by a variable",
        handling: Handling::EveryTick,
        freeing: Freeing::WithItsOwner,
        arguments: ", Shelf.Seen >= 0",
        ..ONCE_UNLESS_LOOPING
    },
    Contract {
        name: "UntilReplaced",
        handling: Handling::UntilReplaced,
        freeing: Freeing::WhenLetGo,
        meta: r#"CallbackLifetime = "UntilReplaced""#,
        arguments: "",
    },
    ALIVE_IN_RECEIVER,
    Contract {
        name: "CallbackAliveWhile of the receiver, looping",
        handling: Handling::EveryTick,
        arguments: ", true",
        ..ALIVE_IN_RECEIVER
    },
    ALIVE_IN_WORLD,
];

/// Where the clock's lists are.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    Board,
    /// An object of each board.
    Object,
    /// A struct in each board. Its contract is in `as.predefined`.
    Struct,
    /// One subsystem, which only a free function names.
    World,
}

pub const RECEIVERS: [(&str, Receiver); 4] = [
    ("contract of the board", Receiver::Board),
    ("contract of an object", Receiver::Object),
    ("contract of a struct", Receiver::Struct),
    ("contract of a function", Receiver::World),
];

/// All of a clock but `Schedule$`.
const MEMBERS: &str = "TArray<FTask$> Due;
    TArray<FTask$> Repeating;
    void Cancel() { Due.Empty(); Repeating.Empty(); }
    void RunTasks()
    {
        TArray<FTask$> Tasks = Due;
        Due.Empty();
        for (FTask$ Task : Tasks) { Task.ExecuteIfBound(); }
        for (FTask$ Task : Repeating) { Task.ExecuteIfBound(); }
    }
    bool Has(UObject Object, FName Function) const
    {
        for (FTask$ Task : Due) { if (Task.GetUObject() == Object) { return Task.GetFunctionName() == Function; } }
        for (FTask$ Task : Repeating) { if (Task.GetUObject() == Object) { return true; } }
        return false;
    }";

#[derive(Clone, Copy)]
pub struct Clock {
    pub contract: &'static Contract,
    pub receiver: Receiver,
    /// Whether the call names `Patron` as an owner.
    pub has_named_owner: bool,
    /// Whether the function takes an object and a name, and not a delegate.
    takes_pair: bool,
    /// Whether the clock is the result of a call.
    is_behind_getter: bool,
}

impl Clock {
    pub fn choose(draft: &mut Draft) -> Self {
        // The kinds of handling are equally likely, however many rows each has.
        let handling = draft.choose(&[
            Handling::AtOnce,
            Handling::NextTick,
            Handling::NextTick,
            Handling::EveryTick,
            Handling::UntilReplaced,
        ]);
        let contract = draft.choose_row(ALL, |contract| contract.handling == handling);
        let fits = |receiver| match receiver {
            Receiver::World => !contract.meta.contains("{receiver}"),
            _ => !contract.meta.contains("Studio$"),
        };
        let &(feature, receiver) = draft.choose_row(&RECEIVERS, |row| fits(row.1));
        draft.note(contract.name);
        draft.note(feature);

        let takes_pair = draft.random.one_in(2);
        let has_named_owner = takes_pair && draft.random.one_in(4);
        if has_named_owner {
            draft.note(NAMED_OWNER);
        }
        let is_behind_getter = receiver == Receiver::Object && draft.random.one_in(2);
        if is_behind_getter {
            draft.note(GETTER);
        }
        Self { contract, receiver, has_named_owner, takes_pair, is_behind_getter }
    }

    /// Declares the clock, and returns the members that the board needs for it.
    pub fn declare(self, draft: &mut Draft) -> String {
        let (callback, prologue) = if self.takes_pair {
            ("UObject Object, FName Function", "FTask$ Task(Object, Function); ")
        } else {
            ("FTask$ Task", "")
        };
        let specifiers = format!("UFUNCTION(Meta = ({}))", self.contract.meta);
        let head = format!("void Schedule$({callback}, bool bLooping = false)");
        let body = match self.contract.handling {
            Handling::AtOnce => "System::CollectGarbage(); Task.ExecuteIfBound();",
            Handling::NextTick | Handling::EveryTick => {
                "if (bLooping) { @Repeating.Add(Task); } else { @Due.Add(Task); }"
            }
            Handling::UntilReplaced => "@Repeating.Empty(); @Repeating.Add(Task);",
        };
        let object = if self.receiver == Receiver::World { "UClock$::Get()." } else { "" };
        let function = format!("{head} {{ {prologue}{} }}", body.replace('@', object));

        draft.declare(Place::Home, "delegate void FTask$();");
        match self.receiver {
            Receiver::Board => format!("    {MEMBERS}\n    {specifiers}\n    {function}\n"),
            Receiver::Object => {
                let class = format!("class UClock$ : UObject\n{{\n    {MEMBERS}\n    {specifiers}\n    {function}\n}}");
                draft.declare(Place::Home, &class);
                "    UClock$ Clock;\n    UClock$ FindClock() { return Clock; }\n".to_owned()
            }
            Receiver::Struct => {
                draft.declare(Place::Home, &format!("struct FClock$\n{{\n    {MEMBERS}\n    {function}\n}}"));
                draft.predefine(&format!("struct FClock$\n{{\n    {specifiers}\n    {head};\n}}"));
                "    FClock$ Clock;\n".to_owned()
            }
            Receiver::World => {
                draft
                    .declare(Place::Anywhere, &format!("class UClock$ : UScriptWorldSubsystem\n{{\n    {MEMBERS}\n}}"));
                let has = "bool Has(UObject Object, FName Function) { return UClock$::Get().Has(Object, Function); }";
                draft.declare(Place::Anywhere, &format!("namespace Studio$ {{ {has} }}"));
                draft.declare(Place::Home, &format!("namespace Studio$\n{{\n    {specifiers}\n    {function}\n}}"));
                String::new()
            }
        }
    }

    /// The statement that schedules `@Lambda`. `@Object` is what stands before a member of the board.
    pub fn statement(self) -> String {
        let receiver = match self.receiver {
            Receiver::Board => "@Object",
            Receiver::Object if self.is_behind_getter => "@ObjectFindClock().",
            Receiver::Object | Receiver::Struct => "@ObjectClock.",
            Receiver::World => "Studio$::",
        };
        let owner = if self.has_named_owner { "Patron, " } else { "" };
        format!("{receiver}Schedule$({owner}~@Lambda~{});", self.contract.arguments)
    }

    /// The clock of `Boards[Index]`, in the driver.
    pub fn path(self) -> &'static str {
        match self.receiver {
            Receiver::Board => "Boards[Index]",
            Receiver::Object | Receiver::Struct => "Boards[Index].Clock",
            Receiver::World => "UClock$::Get()",
        }
    }
}
