//! The algorithms of arrays: methods that take a lambda, and that no engine has.
//!
//! ```angelscript
//! int Alive = Units.CountIf([](AUnit Unit) { return Unit.Health > 0; });
//! ```
//!
//! This table is all that the analysis and the editor know of them. A new algorithm is a row here, and a template in
//! `lower`.

/// What the lambda must return.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LambdaGives {
    Bool,
    /// Something to compare with `<`.
    Key,
    /// Anything that an array can hold.
    Value,
}

/// What the call returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Nothing,
    Bool,
    Int,
    /// A handle that may be null, or an optional value.
    ElementIfAny,
    /// A new array of the same type.
    Elements,
    /// A new array of what the lambda gives.
    Values,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Reads,
    Changes,
}

/// Each row is `Name(the lambda's parameters -> what it gives) -> outcome, what it does to the array,
/// [its names in other languages], "what the editor says of it";`
macro_rules! algorithms {
    ($($name:ident($($parameter:ident),+ -> $gives:ident) -> $outcome:ident, $access:ident,
        [$($synonym:ident),*], $meaning:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum AlgorithmKind { $($name,)* }

        impl AlgorithmKind {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)* }
            }

            /// The names of what its lambda is given.
            pub fn parameters(self) -> &'static [&'static str] {
                match self { $(Self::$name => &[$(stringify!($parameter)),+],)* }
            }

            pub fn lambda_gives(self) -> LambdaGives {
                match self { $(Self::$name => LambdaGives::$gives,)* }
            }

            pub fn outcome(self) -> Outcome {
                match self { $(Self::$name => Outcome::$outcome,)* }
            }

            pub fn changes_array(self) -> bool {
                match self { $(Self::$name => Access::$access == Access::Changes,)* }
            }

            /// The names that a user may try first.
            pub fn synonyms(self) -> &'static [&'static str] {
                match self { $(Self::$name => &[$(stringify!($synonym)),*],)* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$name => $meaning,)* }
            }
        }
    };
}

algorithms! {
    ContainsByPredicate(Element -> Bool) -> Bool, Reads, [Any, AnyOf, Contains, Exists, Some],
        "Whether the lambda holds for any element.";
    AllOf(Element -> Bool) -> Bool, Reads, [All, Every, TrueForAll],
        "Whether the lambda holds for every element.";
    CountIf(Element -> Bool) -> Int, Reads, [Count],
        "For how many elements the lambda holds.";
    IndexOfByPredicate(Element -> Bool) -> Int, Reads, [FindIndex, IndexOf],
        "The first index at which the lambda holds, or -1.";
    FindByPredicate(Element -> Bool) -> ElementIfAny, Reads, [Find, FindIf, First, FirstOrDefault],
        "The first element for which the lambda holds: a handle or `nullptr`, or a `TOptional`.";
    MinElementBy(Element -> Key) -> ElementIfAny, Reads, [MinBy],
        "The first element with the least key: a handle or `nullptr`, or a `TOptional`.";
    MaxElementBy(Element -> Key) -> ElementIfAny, Reads, [MaxBy],
        "The first element with the greatest key: a handle or `nullptr`, or a `TOptional`.";
    FilterByPredicate(Element -> Bool) -> Elements, Reads, [Filter, FindAll, Where],
        "A new array of the elements for which the lambda holds.";
    Transform(Element -> Value) -> Values, Reads, [Map, Select],
        "A new array of what the lambda gives for each element.";
    RemoveAll(Element -> Bool) -> Int, Changes, [RemoveIf],
        "Removes the elements for which the lambda holds, keeps the order, and gives how many went.";
    RemoveAllSwap(Element -> Bool) -> Int, Changes, [],
        "Removes the elements for which the lambda holds, in any order, and gives how many went.";
    Sort(A, B -> Bool) -> Nothing, Changes, [],
        "Sorts, stably. The lambda tells whether `A` goes before `B`.";
    StableSort(A, B -> Bool) -> Nothing, Changes, [],
        "Sorts, stably. The lambda tells whether `A` goes before `B`.";
    SortBy(Element -> Key) -> Nothing, Changes, [OrderBy],
        "Sorts, stably, by the key that the lambda gives once for each element.";
}

impl AlgorithmKind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}
