//! What the generated programs are meant to contain.

macro_rules! features {
    ($($name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Feature { $($name,)* }

        pub const ALL: &[Feature] = &[$(Feature::$name,)*];
    };
}

features! {
    Method,
    FreeFunction,
    Block,
    BracedFor,
    BracelessFor,
    BracedRangeFor,
    BracelessRangeFor,
    LocalHidesOuterLocal,
    ParameterHidesOuterLocal,
    LocalHidesCapture,
    LocalHidesGlobal,
    LocalNamedLikeMember,
    FormatHoleCaptures,
    CapturedLocal,
    CapturedAuto,
    CapturedParameter,
    CapturedLoopVariable,
    CapturedFromBothBranches,
    CapturedCallable,
    CapturedMemberOrGlobal,
    CapturedThroughTwoLambdas,
    DefaultCapture,
    UntypedCapture,
    TypedCapture,
    NoCaptures,
    SeveralInitializersWithEffects,
    ChangedCopy,
    DefaultReference,
    NamedReference,
    ChangedThroughReference,
    ChangedThroughBoundReference,
    Recursion,
    CalledOnTheSpot,
    Algorithm,
    NestedLambda,
    CalledSeveralTimes,
    Bound,
    Once,
    OneLineLambda,
    InPlaceLayout,
    JoinedLayout,
}

/// AngelScript 2.35 has no range-for and no format strings, and its script builder has no `#else`.
pub const UNREAL_ONLY: &[Feature] = &[
    Feature::BracedRangeFor,
    Feature::BracelessRangeFor,
    Feature::FormatHoleCaptures,
    Feature::Algorithm,
    Feature::CapturedFromBothBranches,
];
