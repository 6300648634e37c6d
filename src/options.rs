//! What a project chooses about the generated code.

/// The dialect to generate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// UE-Angelscript: a lambda is an object and the name of a `UFUNCTION`.
    #[default]
    Unreal,
    /// Upstream AngelScript: a lambda is a function handle.
    Plain,
}

/// Where a lambda's body goes when it cannot stay on its lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// The body is joined onto one line, so that every other line keeps its number.
    #[default]
    Joined,
    /// The body keeps lines of its own. Each output line is its source line plus a whole number of pages.
    Paged,
}

/// The settings of `asl.toml` that change the output or the diagnostics.
///
/// ```
/// let mut options = asl::Options::default();
/// options.closure.base = Some("UObjectPart".into());
/// options.closure.create = Some("{owner}.AddPart({class})".into());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The dialect to generate.
    pub target: Target,
    /// Where bodies go.
    pub layout: Layout,
    /// A team's own lifetime system, for [`Target::Unreal`].
    pub closure: ClosureOptions,
    /// The codes of the warnings to leave out, such as `ASL102`.
    pub allow: Vec<String>,
}

/// Hands closures to a team's own lifetime system.
///
/// In a template, `{owner}` is the lambda's named owner, or else `this`; `{class}` is the closure's class; and in
/// `release`, `{closure}` is the closure. A lambda with neither kind of owner keeps the built-in lifetime.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ClosureOptions {
    /// The class that closures derive from, in place of `UObject`.
    pub base: Option<String>,
    /// An expression that makes a closure and keeps it alive.
    pub create: Option<String>,
    /// An expression that lets a closure go. With `create` set, `once` and handles need it, and without it
    /// no closure goes before its owner.
    pub release: Option<String>,
}
