use std::fmt;

/// Whether a diagnostic stops the rewrite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// There is no output.
    Error,
    /// The output is right, and may not be what was meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

macro_rules! codes {
    ($($(#[doc = $doc:literal])* $name:ident = $code:literal $severity:ident,)*) => {
        /// The kind of a diagnostic. It displays as a code such as `ASL003`, which never changes its meaning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $doc])* $name,)*
        }

        impl Code {
            /// Every code, in order.
            pub const ALL: &[Code] = &[$(Self::$name,)*];

            /// The code as it is printed.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                }
            }

            /// Whether diagnostics of this kind are errors or warnings.
            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$name => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    /// A syntax error that has nothing to do with a lambda. Only `asl parse` reports these.
    SyntaxError = "ASL001" Error,
    /// A syntax error in a lambda, or in what holds it.
    MalformedLambda = "ASL002" Error,
    /// A body uses a local that it does not capture.
    UncapturedLocal = "ASL003" Error,
    /// A name is captured twice, or is both a capture and a parameter.
    DuplicateCapture = "ASL004" Error,
    /// A variable cannot be captured by reference.
    CaptureByReference = "ASL005" Error,
    /// The type of a capture cannot be known.
    UnknownCaptureType = "ASL006" Error,
    /// The result type cannot be known.
    UnknownResult = "ASL007" Error,
    /// The parameters or the result differ from the delegate's.
    SignatureMismatch = "ASL008" Error,
    /// A lambda outside the kinds of function that can hold one.
    UnsupportedPlace = "ASL009" Error,
    /// A lambda in an expression that cannot take one.
    UnsupportedUse = "ASL010" Error,
    /// A handle is taken or removed where that cannot work.
    MisusedHandle = "ASL011" Error,
    /// A parameter or result that a lambda cannot have.
    InvalidSignature = "ASL012" Error,
    /// A variable is captured by the lambda that gives it its value.
    CapturedTooEarly = "ASL013" Error,
    /// A directive cuts across code that has to move.
    DirectiveInTheWay = "ASL014" Error,
    /// `once` or a handle needs a `release` template that the `[closure]` settings lack.
    MissingRelease = "ASL015" Error,
    /// The file is too large, too deep or too slow to parse.
    LimitExceeded = "ASL016" Error,
    /// The file is not valid UTF-16, though it starts as if it were.
    InvalidEncoding = "ASL017" Error,
    /// `Name = Value` in an argument list may be an assignment to a captured variable.
    AmbiguousArgument = "ASL018" Error,
    /// The file is written in the dialect of the other target.
    WrongTarget = "ASL019" Error,
    /// A file in the output folder is not `asl`'s to replace or remove. Only `asl rewrite` reports these.
    OutputInTheWay = "ASL020" Error,
    /// An algorithm is called on something that is not known to be an array.
    UnknownArray = "ASL021" Error,
    /// `latest` on a lambda that cannot be bound on `this`.
    MisusedLatest = "ASL022" Error,
    /// A lambda is given to a method that its receiver does not have.
    NoSuchMethod = "ASL023" Error,
    /// A capture copies a value of a type that cannot be copied.
    UncopyableCapture = "ASL024" Error,
    /// `owning` on something that cannot be an owning delegate.
    MisusedOwning = "ASL025" Error,
    /// A delegate, an event, a handle or an optional is used as in C++, which script does not accept.
    CppSpelling = "ASL026" Error,
    /// The body never uses a capture.
    UnusedCapture = "ASL101" Warning,
    /// Closures are made over and over, and never freed.
    ClosureEveryTick = "ASL102" Warning,
    /// `UnbindObject(this)` will not remove a closure on the same event, as the call cannot be rewritten.
    UnbindMissesClosure = "ASL103" Warning,
    /// A capture names nothing in sight, but nearly names a variable.
    MisspeltCapture = "ASL104" Warning,
    /// `Super::` in a body works, but the engine warns of it.
    SuperInBody = "ASL105" Warning,
    /// In plain AngelScript, a reference is captured by copy, and may refer to an object of a subclass.
    InexactCopy = "ASL106" Warning,
    /// Nothing says whether the function that is given a lambda takes a delegate or a pair.
    UnknownCallee = "ASL107" Warning,
    /// A declaration of the engine that was needed has a syntax error, and is ignored.
    BrokenDeclaration = "ASL108" Warning,
    /// A file in the output folder may have been an only copy, and is kept. Only `asl rewrite` reports these.
    OutputKept = "ASL109" Warning,
    /// A body changes its copy of a variable, where it surely means the variable.
    LostChange = "ASL110" Warning,
    /// A variable is copied by the very statement that assigns it.
    CopiedBeforeAssignment = "ASL111" Warning,
    /// A lambda has no list of parameters, and nothing says what its event passes.
    UnknownSignature = "ASL112" Error,
    /// A timer on a stored delegate goes on after its gameplay ability has ended.
    TimerOutlivesAbility = "ASL113" Warning,
    /// Each pass of a loop restarts one timer.
    TimerInLoop = "ASL114" Warning,
    /// `RemoveLambda` in a script that has no lambda, and so is not rewritten.
    StrayRemoval = "ASL115" Warning,
    /// A script in the output folder has no source. Only `asl rewrite` and `asl init` report these.
    StrangerInOutput = "ASL116" Warning,
    /// Each pass of a loop overwrites the captures of a `latest` lambda.
    LatestInLoop = "ASL117" Warning,
    /// The contract of a callee has a mistake, and is ignored.
    BrokenContract = "ASL118" Warning,
    /// A closure lives as long as its owner, and one edit would free it sooner.
    AvoidableLeak = "ASL119" Warning,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
