//! The object on which a route stores its copies.
//!
//! ```angelscript
//! class UShelf_7 : UObject
//! {
//!     TArray<FJob_7> Jobs;
//!     void Fire() { for (int Index = 0; Index < Jobs.Num(); ++Index) { Jobs[Index].ExecuteIfBound(); } }
//! }
//! ```

use crate::draft::{Draft, Place};

pub struct Shelf {
    pub name: &'static str,
    /// Whether each copy replaces the one before.
    pub keeps_only_last: bool,
    /// The statements that store `@Value` on `Shelf`.
    pub store: &'static str,
    member: &'static str,
    fire: &'static str,
    clear: &'static str,
    /// A type that `member` needs.
    declaration: &'static str,
}

pub const ALL: &[Shelf] = &[
    Shelf {
        name: "ends in an array",
        keeps_only_last: false,
        store: "Shelf.Jobs.Add(~@Value~);",
        member: "TArray<@Job> Jobs;",
        fire: "for (int Index = 0; Index < Jobs.Num(); ++Index) { Jobs[Index].@Call(); }",
        clear: "Jobs.Empty();",
        declaration: "",
    },
    Shelf {
        name: "ends in an array of structs",
        keeps_only_last: false,
        store: "{ FEntry$ Entry; Entry.Job = ~@Value~; Shelf.Entries.Add(Entry); }",
        member: "TArray<FEntry$> Entries;",
        fire: "for (int Index = 0; Index < Entries.Num(); ++Index) { Entries[Index].Job.@Call(); }",
        clear: "Entries.Empty();",
        declaration: "struct FEntry$ { @Job Job; }",
    },
    Shelf {
        name: "ends in a map",
        keeps_only_last: false,
        store: "Shelf.Jobs.Add(Shelf.Jobs.Num(), ~@Value~);",
        member: "TMap<int, @Job> Jobs;",
        fire: "for (auto Pair : Jobs) { Pair.Value.@Call(); }",
        clear: "Jobs = TMap<int, @Job>();",
        declaration: "",
    },
    Shelf {
        name: "ends in a member",
        keeps_only_last: true,
        store: "Shelf.Last = ~@Value~;",
        member: "@Job Last;",
        fire: "Last.@Call();",
        clear: "Last.Clear();",
        declaration: "",
    },
    Shelf {
        name: "ends in an optional member",
        keeps_only_last: true,
        store: "Shelf.Last.Set(~@Value~);",
        member: "TOptional<@Job> Last;",
        fire: "if (Last.IsSet()) { Last.GetValue().@Call(); }",
        clear: "Last = TOptional<@Job>();",
        declaration: "",
    },
];

impl Shelf {
    /// The shelf also holds the handle and the timer of the newest callback.
    pub fn declare(&self, draft: &mut Draft) {
        let Self { member, fire, clear, declaration, .. } = self;
        let class = format!(
            "{declaration}
class UShelf$ : UObject
{{
    {member}
    int Seen = 0;
    UObject Handle;
    FTimerHandle Timer;
    void Fire() {{ {fire} }}
    void Forget() {{ {clear} }}
}}"
        );
        draft.declare(Place::Anywhere, &class);
    }
}
