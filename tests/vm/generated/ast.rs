//! The programs that are generated. Every variable is an `int`, a callable local, or the hub that holds the events.

pub type Name = &'static str;

/// With their first values. Only methods see them.
pub const MEMBERS: [(Name, i32); 2] = [("Alpha", 11), ("Beta", 22)];
pub const GLOBALS: [(Name, i32); 2] = [("Gamma", 33), ("Delta", 44)];
/// A member in methods, and a parameter of free functions.
pub const HUB: Name = "Hub";
/// What a range-for runs over.
pub const ITEMS: [i32; 2] = [5, 8];
/// The function is called once with each.
pub const ARGUMENTS: [i32; 2] = [3, 6];
/// How often each event fires after that. It passes the number of the round.
pub const ROUNDS: i32 = 2;
/// Keeps repeated sums from overflowing.
pub const MODULUS: i32 = 1000;

pub struct Program {
    pub seed: u64,
    pub is_method: bool,
    pub parameter: Name,
    pub body: Vec<Statement>,
}

pub enum Expression {
    Literal(i32),
    Variable(Name),
    Sum(Box<Expression>, Box<Expression>),
    /// Traces a value and gives it back.
    Noted(Box<Expression>),
    /// Adds one to the first member and gives the sum.
    Bump,
}

pub enum Statement {
    Declare {
        name: Name,
        is_auto: bool,
        value: Expression,
    },
    /// The same local in both branches of an `#if`.
    DeclareEither {
        name: Name,
        condition: &'static str,
        holds: bool,
        then: Expression,
        otherwise: Expression,
    },
    Assign {
        name: Name,
        value: Expression,
    },
    /// The tag is unique in a program.
    Trace {
        tag: u32,
        value: Expression,
    },
    /// The same, through a hole in a format string.
    TraceHole {
        tag: u32,
        value: Expression,
    },
    Block(Vec<Statement>),
    /// Counts 0 and 1.
    For {
        name: Name,
        body: Box<Statement>,
    },
    RangeFor {
        name: Name,
        is_auto: bool,
        body: Box<Statement>,
    },
    DeclareCallable {
        name: Name,
        lambda: Lambda,
    },
    /// Traces the result.
    Call {
        tag: u32,
        name: Name,
        argument: Expression,
    },
    /// Traces what a lambda gives when it is called on the spot, or what an algorithm makes of it over the items.
    Apply {
        tag: u32,
        how: Application,
        lambda: Lambda,
    },
    /// Calls the lambda that it is in with one less, unless the parameter is a multiple of four.
    Recurse {
        tag: u32,
        name: Name,
        parameter: Name,
    },
    /// Binds to a new event of the hub.
    Bind(Lambda),
}

/// A predicate holds where the lambda's result is odd.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Application {
    Call,
    CountIf,
    /// As `Algo::CountIf`.
    CountIfInAlgo,
    IndexOfByPredicate,
    MaxElementBy,
    /// The sum of what it gives.
    Transform,
    FindLastByPredicate,
    /// How many elements of a set it removes.
    RemoveAllOfSet,
    /// Likewise `Transform`, over the keys of a map.
    TransformOfMap,
    /// How many entries of a map it keeps.
    FilterOfMap,
}

pub enum Capture {
    /// `=`
    Everything,
    /// `&`
    EverythingShared,
    Shared(Name),
    Named {
        name: Name,
        is_typed: bool,
    },
    Initialized {
        name: Name,
        is_typed: bool,
        value: Expression,
    },
}

pub struct Lambda {
    pub captures: Vec<Capture>,
    pub parameter: Name,
    pub is_once: bool,
    pub is_predicate: bool,
    /// Whether it is given an entry of a map, whose key is then its parameter.
    pub takes_entry: bool,
    pub is_on_one_line: bool,
    pub body: Vec<Statement>,
    pub result: Option<Expression>,
}
