//! Makes and recognises generated names. They are unique in a project, and untouched by edits elsewhere.
//!
//! All the names for one lambda share a *stem*, such as `ADoor_BeginPlay_OnOpened_1_k3v9x0q2m7ad`. Unreal compares names
//! without their case or namespace, so it is the hash at the end that makes a stem unique. No line number goes into it,
//! or a hot reload would see a new class after every edit above the lambda.
//!
//! A reload during play keeps bindings by name, so a lambda must never get the name of another that is running. Where
//! one function gives several lambdas to events or functions of one name, the hash therefore covers how many there are,
//! and whatever tells each from the others.

#[cfg(feature = "cli")]
pub(super) mod recognition;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;
use xxhash_rust::xxh3::xxh3_64;

use super::subjects::{Subject, SubjectKind, Subjects};
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::{Function, Model, Place, Position, Use, UseId};
use crate::symbols::WrittenType;
use crate::syntax::ast::{Call, Entry, View};
use crate::syntax::{Branch, Kind, Node};

const HASH_LENGTH: usize = 12;
/// Those of a hash. A name that ends in `for` could start a match of the engine's range-for pattern, so none is an `o`.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// The `UFUNCTION` of a closure.
pub(super) const INVOKE: &str = "AslInvoke";
/// That of a closure which an owning delegate must keep.
pub(super) const OWNED_INVOKE: &str = "AslOwned";

pub(crate) struct Names<'a> {
    path: &'a str,
    /// The stem of each lambda and of each binding of a callable local, by its offset.
    stems: FxHashMap<usize, String>,
    /// How many hidden stems each scope, function and label has had.
    hidden_counts: FxHashMap<[String; 3], usize>,
    subjects: RefCell<Subjects>,
}

/// A use that needs a stem, with the function that it is in.
type Named<'m, 't> = (&'m Function<'t>, &'m Use<'t>);

impl<'a> Names<'a> {
    /// `models` are all those of the script.
    pub fn new(path: &'a str, models: &[Model<'_>]) -> Self {
        let mut groups = FxHashMap::<_, Vec<Named<'_, '_>>>::default();
        for Model { function, .. } in models {
            for at in function.uses.iter().filter(|at| at.is_literal() || at.hands_over()) {
                groups
                    .entry((function.place.scope(), function.place.name(), at.label))
                    .or_default()
                    .push((function, at));
            }
        }
        let mut names = Self {
            path,
            stems: FxHashMap::default(),
            hidden_counts: FxHashMap::default(),
            subjects: RefCell::default(),
        };
        for group in groups.values() {
            let total = group.len().to_string();
            let mut counts = FxHashMap::<String, usize>::default();
            for (&(function, at), identity) in group.iter().zip(identities(group)) {
                let ordinal = counts.entry(identity.clone()).or_default();
                *ordinal += 1;
                let stem = names.stem(&function.place, at.label, *ordinal, &[&total, &identity]);
                names.note(hash_of(&stem), || Subject::of_use(function, at));
                names.stems.insert(at.value.start(), stem);
            }
        }
        names
    }

    /// What each hash that has been given out stands for.
    pub fn into_subjects(self) -> Subjects {
        self.subjects.into_inner()
    }

    fn note(&self, hash: &str, subject: impl FnOnce() -> Subject) {
        self.subjects.borrow_mut().entry(hash.to_owned()).or_insert_with(subject);
    }

    /// The hash of the names that a class has one of. A free function's are those of its script.
    fn owners_hash(&self, place: &Place<'_>) -> String {
        let hash = self.hash(&[place.class.map_or("", |class| class.path)]);
        self.note(&hash, || Subject::in_function(SubjectKind::Owner, place, ""));
        hash
    }

    /// For each lambda of a function, the common part of its names.
    pub fn stems(&self, function: &Function<'_>) -> TiVec<LambdaId, String> {
        function.lambdas.iter().map(|lambda| self.stem_of(function, lambda.uses[0])).collect()
    }

    /// The stem of a lambda, or of a binding of a callable local.
    pub fn stem_of(&self, function: &Function<'_>, at: UseId) -> String {
        self.stems[&function.uses[at].value.start()].clone()
    }

    /// A new stem for something that nothing is bound to, such as a box.
    pub fn hidden_stem(&mut self, place: &Place<'_>, label: &str) -> String {
        let count = self.hidden_counts.entry([place.scope(), place.name(), label].map(str::to_owned)).or_default();
        *count += 1;
        let ordinal = *count;
        let stem = self.stem(place, label, ordinal, &[]);
        self.note(hash_of(&stem), || Subject::in_function(SubjectKind::Hidden, place, label));
        stem
    }

    /// `unseen` goes into the hash alone.
    fn stem(&self, place: &Place<'_>, label: &str, ordinal: usize, unseen: &[&str]) -> String {
        let ordinal = ordinal.to_string();
        let owner = place.class.map_or_else(|| file_stem(self.path), |class| class.name.to_owned());
        let hash = self.hash(&[&[place.scope(), place.name(), label, &ordinal], unseen].concat());
        let parts = [owner.as_str(), place.name(), label, &ordinal, &hash];
        parts.iter().filter(|part| !part.is_empty()).map(|part| shortened(part)).collect::<Vec<_>>().join("_")
    }

    /// Two new locals: one for a closure, and one for the object whose event it is bound to.
    pub fn binding_variables(&mut self, place: &Place<'_>) -> (String, String) {
        let stem = self.hidden_stem(place, "");
        (format!("AslNew_{}", hash_of(&stem)), format!("AslFrom_{}", hash_of(&stem)))
    }

    pub fn access_rule(&self, place: &Place<'_>) -> String {
        format!("Asl_{}", self.owners_hash(place))
    }

    pub fn world_class(&self) -> String {
        format!("UAslWorld_{}", self.file_suffix())
    }

    pub fn release_function(&self) -> String {
        format!("AslRelease_{}", self.file_suffix())
    }

    pub fn unbinding_function(&self) -> String {
        format!("AslBound_{}", self.file_suffix())
    }

    /// The ordinary delegate inside an owning one. The engine allows no two delegates of one name, in any namespace.
    pub fn inner_delegate(&self, name: &str) -> String {
        let hash = self.hash(&[name]);
        self.note(&hash, || Subject::in_script(SubjectKind::Delegate, name));
        format!("FAsl_{}_{hash}", shortened(name))
    }

    /// A member that a class, or else the script's world subsystem, has one of.
    pub fn owners_member(&self, place: &Place<'_>, prefix: &str) -> String {
        match place.class {
            Some(_) => format!("{prefix}_{}", self.owners_hash(place)),
            None => prefix.to_owned(),
        }
    }

    /// The struct that frees the closures of a call when its statement ends.
    pub fn call_scope(&self, place: &Place<'_>) -> String {
        format!("FAslScope_{}", self.owners_hash(place))
    }

    /// A new local of that type.
    pub fn call_scope_variable(&mut self, place: &Place<'_>) -> String {
        format!("AslScope_{}", hash_of(&self.hidden_stem(place, "")))
    }

    /// The function that a template makes for one type, in one namespace and under some conditions.
    pub fn type_helper(&self, template: &str, ty: &WrittenType, namespace: &str, branches: &[Arc<Branch>]) -> String {
        let conditions: Vec<&str> = branches.iter().flat_map(|branch| branch.directives()).collect();
        let hash = self.hash(&[namespace, &ty.to_string(), &conditions.concat()]);
        self.note(&hash, || Subject::in_script(SubjectKind::Type, ty.unqualified_name()));
        format!("Asl_{template}_{hash}")
    }

    fn file_suffix(&self) -> String {
        let hash = self.hash(&[]);
        self.note(&hash, || Subject::in_script(SubjectKind::Script, ""));
        format!("{}_{hash}", shortened(&file_stem(self.path))).trim_start_matches('_').to_owned()
    }

    /// Sixty bits, in letters of one case.
    fn hash(&self, parts: &[&str]) -> String {
        let bits = xxh3_64([&[self.path], parts].concat().join("\0").as_bytes());
        (0..HASH_LENGTH).map(|place| char::from(DIGITS[(bits >> (5 * place)) as usize % DIGITS.len()])).collect()
    }
}

/// For each use of a group, as few of its traits as tell it from the others. An edit of any other trait keeps its name.
fn identities(group: &[Named<'_, '_>]) -> Vec<String> {
    let mut identities = vec![String::new(); group.len()];
    for next_trait in [receiver_of, captures_of, names_beside] {
        let mut counts = FxHashMap::<String, usize>::default();
        for identity in &identities {
            *counts.entry(identity.clone()).or_default() += 1;
        }
        for (identity, &(function, at)) in identities.iter_mut().zip(group) {
            if counts[identity] > 1 {
                *identity += &next_trait(function, at);
                identity.push('\n');
            }
        }
    }
    identities
}

/// `Left.OnClicked.AddLambda`, or what the lambda is assigned to.
fn receiver_of<'t>(_: &Function<'t>, at: &Use<'t>) -> String {
    let receiver = match at.position {
        Position::Argument(argument) => {
            let callee = Call::of(argument.call).and_then(Call::callee);
            // `Left.Done = FDone(lambda)` and `Left.Add(FDone(lambda))` have theirs further out.
            let outer = argument.call.parent().and_then(|parent| match Call::around(parent) {
                Some(call) if parent.is(Kind::ArgumentList) => call.callee(),
                _ => parent.parts().next().filter(|_| parent.is(Kind::AssignmentExpression)),
            });
            [outer, callee]
        }
        Position::Assigned(assignment) => [assignment.left(), None],
        _ => [None, None],
    };
    // A receiver may hold other lambdas, whose bodies must not count.
    let outside_bodies = receiver.into_iter().flatten().flat_map(|node| node.walk(|inner| !inner.is(Kind::Block)));
    outside_bodies.filter(|node| node.is_leaf() && !node.is(Kind::Comment)).take(64).map(Node::text).collect()
}

fn captures_of<'t>(function: &Function<'t>, at: &Use<'t>) -> String {
    let mut captures = Vec::new();
    for &id in &function.scopes.lambdas[at.lambda].captures {
        let variable = &function.scopes.variables[id];
        let ampersand = if variable.is_reference() { "&" } else { "" };
        let value = variable.entry().and_then(Entry::value).map(Node::compact_text).unwrap_or_default();
        captures.push(format!("{ampersand}{}={value}", variable.name));
    }
    captures.sort_unstable();
    captures.join(",")
}

/// The other arguments that name something, such as an input action. A number is there to be tuned during play.
fn names_beside<'t>(_: &Function<'t>, at: &Use<'t>) -> String {
    let Position::Argument(argument) = at.position else { return String::new() };
    let is_name = |other: &Node<'t>| {
        matches!(other.kind(), Kind::Identifier | Kind::ScopedIdentifier | Kind::MemberExpression | Kind::NameLiteral)
    };
    argument.list.parts().filter(is_name).map(Node::compact_text).collect::<Vec<_>>().join(",")
}

/// The name of a script, as far as a generated name can hold it.
pub(crate) fn file_stem(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or_default();
    name.split('.').next().unwrap_or_default().chars().filter(char::is_ascii_alphanumeric).collect()
}

/// The start of the name of the class or the script that a lifted function was made for.
#[cfg(feature = "cli")]
pub(crate) fn generated_for(name: &str) -> Option<&str> {
    name.strip_prefix('U').unwrap_or(name).strip_prefix("Asl")?.split('_').nth(1)
}

/// What a debugger calls the frame of a lambda. `label` is the name of what the lambda is given to.
pub(crate) fn frame_name(function: &str, label: &str) -> String {
    if label.is_empty() { format!("{function}::<lambda>") } else { format!("{function}::<lambda {label}>") }
}

fn shortened(part: &str) -> &str {
    const LONGEST: usize = 32;
    part.get(..LONGEST).unwrap_or(part)
}

/// The hash alone does for the names that no user reads. The lifted function has the same hash, and the whole stem.
fn hash_of(stem: &str) -> &str {
    &stem[stem.len() - HASH_LENGTH..]
}

pub(super) fn lifted_function(stem: &str) -> String {
    format!("Asl_{stem}")
}

pub(super) fn handler(stem: &str) -> String {
    format!("AslInvoke_{stem}")
}

pub(super) fn call_helper(stem: &str) -> String {
    format!("AslCall_{stem}")
}

pub(super) fn closure_class(stem: &str) -> String {
    format!("UAsl_{}", hash_of(stem))
}

pub(super) fn factory(stem: &str) -> String {
    format!("AslMake_{}", hash_of(stem))
}

pub(super) fn setter(stem: &str, index: usize) -> String {
    format!("AslWith{index}_{stem}")
}

pub(super) fn box_class(stem: &str) -> String {
    format!("UAslBox_{stem}")
}

pub(super) fn box_maker(stem: &str) -> String {
    format!("AslBox_{stem}")
}

/// The struct that a type's helper function makes, if it makes one.
pub(super) fn helper_struct(maker: &str) -> String {
    format!("F{maker}")
}

pub(super) fn kept_list(stem: &str) -> String {
    format!("AslKept_{}", hash_of(stem))
}

pub(super) fn sweep_limit(stem: &str) -> String {
    format!("AslLimit_{}", hash_of(stem))
}

pub(super) fn source_test(stem: &str) -> String {
    format!("AslHolds_{}", hash_of(stem))
}

/// The base of the closures that an owning delegate keeps. Other scripts need it, so it is made of the type's name alone.
pub(super) fn owned_base(delegate: &str) -> String {
    match delegate.rsplit_once("::") {
        Some((namespace, name)) => format!("{namespace}::UAslOwned_{name}"),
        None => format!("UAslOwned_{delegate}"),
    }
}

pub(super) fn take_function(stem: &str) -> String {
    format!("AslTake_{}", hash_of(stem))
}

pub(super) fn spare_result(stem: &str) -> String {
    format!("AslResult_{}", hash_of(stem))
}

/// The member of `this` that stands for a field of a `latest` lambda.
pub(super) fn latest_member(stem: &str, field: &str) -> String {
    format!("{field}_{}", hash_of(stem))
}

pub(super) fn capture_field(capture: &str) -> String {
    format!("AslCapture_{capture}")
}

/// The local that a field is read into.
pub(super) fn local_for_field(field: &str) -> String {
    field.replacen("AslCapture", "AslLocal", 1)
}

/// The field that holds a weak capture strongly, when it turns out to be another object than was expected.
pub(super) fn strong_field(field: &str) -> String {
    field.replacen("AslCapture", "AslStrong", 1)
}

/// The name of a parameter that has none of its own. The engine insists on one.
pub(super) fn parameter(index: usize) -> String {
    format!("AslArg{index}")
}

/// The local that holds a callable local's copy.
pub(super) fn hidden_copy(variable: VariableId, name: &str) -> String {
    format!("Asl{}_{name}", usize::from(variable))
}

pub(super) fn renamed_capture(lambda: Node<'_>, name: &str) -> String {
    unused_in(lambda, format!("Asl_{name}"))
}

/// The local that takes the place of a shared variable which cannot keep its name.
pub(super) fn shared_variable(function: &Function<'_>, variable: VariableId) -> String {
    let name = function.scopes.variables[variable].name;
    unused_in(function.place.function, format!("AslShared{}_{name}", usize::from(variable)))
}

/// The local that refers to the value in a variable's box.
pub(super) fn box_reference(function: &Function<'_>, variable: VariableId) -> String {
    let name = function.scopes.variables[variable].name;
    unused_in(function.place.function, format!("AslValue{}_{name}", usize::from(variable)))
}

/// `wanted`, lengthened until nothing in `code` has that name.
fn unused_in(code: Node<'_>, mut wanted: String) -> String {
    while code.text().contains(&wanted) {
        wanted.push('_');
    }
    wanted
}

/// The names that only the plain target has.
pub(super) mod plain {
    use crate::analysis::Function;

    pub fn funcdef(stem: &str) -> String {
        format!("AslFunction_{stem}")
    }

    /// The funcdef of a lifted method.
    pub fn body_funcdef(stem: &str) -> String {
        format!("AslBody_{stem}")
    }

    pub fn closure_class(stem: &str) -> String {
        format!("AslClosure_{stem}")
    }

    pub fn box_class(stem: &str) -> String {
        format!("AslBox_{stem}")
    }

    pub fn once_class(stem: &str) -> String {
        format!("AslPending_{stem}")
    }

    pub fn once_factory(stem: &str) -> String {
        format!("AslOnce_{stem}")
    }

    pub fn default_argument(stem: &str, index: usize) -> String {
        format!("AslDefault{index}_{stem}")
    }

    /// The first parameter of each lifted function.
    pub fn closure_parameter(function: &Function<'_>) -> String {
        super::unused_in(function.place.function, "asl_captures".to_owned())
    }

    pub fn capture_parameter(index: usize) -> String {
        format!("asl_value{index}")
    }

    /// `this` is a common parameter name in some hosts, but no name for a field.
    pub fn capture_field(capture: &str) -> &str {
        if capture == "this" { "asl_this" } else { capture }
    }
}
