//! The algorithms of arrays, sets and maps: methods that take a lambda, and that no engine has.
//!
//! ```angelscript
//! int Alive = Units.CountIf([](AUnit Unit) { return Unit.Health > 0; });
//! ```
//!
//! This table is all that the analysis and the editor know of them. A new algorithm is a row here, and a template in
//! `lower`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Array,
    Set,
    /// Its element is an iterator, with a `Key` and a `Value`.
    Map,
}

impl Container {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Array => "array",
            Self::Set => "set",
            Self::Map => "map",
        }
    }

    /// What to do in place of an algorithm that only arrays have.
    pub fn array_help(self) -> &'static str {
        match self {
            Self::Map => {
                "create an array of the keys with `Transform([](auto Pair) { return Pair.Key; })`, and use that \
                 array; to sort the map itself, call `KeySort` or `ValueSort`"
            }
            _ => "create an array of the elements with `Transform([](auto Item) { return Item; })`, and use that array",
        }
    }
}

/// What the lambda must return.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LambdaGives {
    Bool,
    /// Something to compare with `<`.
    Key,
    /// Anything that an array can hold.
    Value,
    /// Nothing, or anything to be discarded.
    Ignored,
}

/// What the call returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Nothing,
    Bool,
    Int,
    /// A handle that may be null, or an optional value.
    ElementIfAny,
    /// A new container of the same type.
    Elements,
    /// A new array of what the lambda gives.
    Values,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Reads,
    /// It leaves each element in its place, and the lambda may change it there.
    Visits,
    /// It moves or removes elements.
    Changes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Receivers {
    Arrays,
    All,
    /// Maps, and the lambda is given keys.
    MapKeys,
    /// Maps, and the lambda is given values.
    MapValues,
}

/// Each row is `Name(the lambda's parameters -> what it gives) -> outcome, what it does to the container,
/// which containers have it, [its names in other languages], "what the editor says of it";`
macro_rules! algorithms {
    ($($name:ident($($parameter:ident),+ -> $gives:ident) -> $outcome:ident, $access:ident, $receivers:ident,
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

            pub fn access(self) -> Access {
                match self { $(Self::$name => Access::$access,)* }
            }

            fn receivers(self) -> Receivers {
                match self { $(Self::$name => Receivers::$receivers,)* }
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
    ContainsByPredicate(Element -> Bool) -> Bool, Reads, All, [Contains],
        "Whether the lambda returns true for any element.";
    AnyOf(Element -> Bool) -> Bool, Reads, All, [Any, Exists, Some],
        "Whether the lambda returns true for any element.";
    NoneOf(Element -> Bool) -> Bool, Reads, All, [None],
        "Whether the lambda returns false for every element.";
    AllOf(Element -> Bool) -> Bool, Reads, All, [All, Every, TrueForAll],
        "Whether the lambda returns true for every element.";
    CountIf(Element -> Bool) -> Int, Reads, All, [Count, CountBy, CountByPredicate],
        "Counts the elements for which the lambda returns true.";
    IndexOfByPredicate(Element -> Bool) -> Int, Reads, Arrays, [FindIndex, IndexOf],
        "The first index for which the lambda returns true, or -1.";
    FindLastByPredicate(Element -> Bool) -> Int, Reads, Arrays, [FindLast, FindLastIndex, LastIndexOf],
        "The last index for which the lambda returns true, or -1.";
    FindByPredicate(Element -> Bool) -> ElementIfAny, Reads, Arrays, [Find, FindIf, First, FirstOrDefault],
        "The first element for which the lambda returns true: a handle or `nullptr`, or a `TOptional`.";
    MinElementBy(Element -> Key) -> ElementIfAny, Reads, Arrays, [MinBy],
        "The first element with the smallest key: a handle or `nullptr`, or a `TOptional`.";
    MaxElementBy(Element -> Key) -> ElementIfAny, Reads, Arrays, [MaxBy],
        "The first element with the largest key: a handle or `nullptr`, or a `TOptional`.";
    FilterByPredicate(Element -> Bool) -> Elements, Reads, All, [Filter, FindAll, Where],
        "A new container of the elements for which the lambda returns true.";
    Transform(Element -> Value) -> Values, Reads, All, [Map, Select],
        "A new array of what the lambda returns for each element.";
    ForEach(Element -> Ignored) -> Nothing, Visits, All, [Each],
        "Calls the lambda with each element.";
    RemoveAll(Element -> Bool) -> Int, Changes, All, [RemoveIf],
        "Removes the elements for which the lambda returns true, and keeps the order. Returns how many were removed.";
    RemoveAllSwap(Element -> Bool) -> Int, Changes, Arrays, [],
        "Removes the elements for which the lambda returns true, and may change the \
         order. Returns how many were removed.";
    Sort(A, B -> Bool) -> Nothing, Changes, Arrays, [],
        "A stable sort. The lambda returns whether `A` comes before `B`.";
    StableSort(A, B -> Bool) -> Nothing, Changes, Arrays, [],
        "A stable sort. The lambda returns whether `A` comes before `B`.";
    SortBy(Element -> Key) -> Nothing, Changes, Arrays, [OrderBy],
        "A stable sort by the key that the lambda returns. The lambda is called once for each element.";
    KeySort(A, B -> Bool) -> Nothing, Changes, MapKeys, [SortByKey],
        "A stable sort of the entries. The lambda returns whether the key `A` comes before the key `B`.";
    ValueSort(A, B -> Bool) -> Nothing, Changes, MapValues, [SortByValue],
        "A stable sort of the entries. The lambda returns whether the value `A` comes before the value `B`.";
}

impl AlgorithmKind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    pub fn is_method_of(self, container: Container) -> bool {
        self.only_container().is_none_or(|only| only == container)
    }

    /// The container that has it, unless all do.
    pub fn only_container(self) -> Option<Container> {
        match self.receivers() {
            Receivers::All => None,
            Receivers::Arrays => Some(Container::Array),
            Receivers::MapKeys | Receivers::MapValues => Some(Container::Map),
        }
    }

    /// Which type argument of a map its lambda is given, if that is not the whole entry.
    pub fn part_of_entry(self) -> Option<usize> {
        match self.receivers() {
            Receivers::All | Receivers::Arrays => None,
            Receivers::MapKeys => Some(0),
            Receivers::MapValues => Some(1),
        }
    }
}
