//! Variables as the source has them.
//!
//! ```text
//! the engine has                                      the client sees
//! Step = 1, AslShared0_Step = { Value = 3 }           Step = 3
//! Twice = { AslOwner, AslCapture_Factor = 2 }         Twice = <lambda> { this, Factor = 2 }
//! AslNew_9t4yqgf9wkh7 = { ... }                       nothing
//! ```
//!
//! One request of a client may take several questions to the engine. The reply is worked out from the answers so far.
//! Where some are missing, the work ends with those questions as its `Err`, and starts again when all are answered.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::messages::{Question, Variable};
use super::script::GENERATED;
use super::stack::Place;
use super::value_path::{self, LOCALS, Term};
use crate::lower::{BOX_FIELD, Generated};
use crate::project::wire::Frame;
use crate::syntax::words;

/// A longer path goes to the engine as it is. This bounds the questions for one request, and the depth of subscripts.
const LONGEST_PATH: usize = 512;

const LAMBDA: &str = "<lambda>";

type Asking<T> = Result<T, Vec<Question>>;

/// The work on one request.
pub(super) struct Lookup {
    request: Question,
    answers: FxHashMap<Question, Vec<Variable>>,
    /// The questions that the engine has yet to answer.
    asked: VecDeque<Question>,
}

pub(super) enum Progress {
    /// The messages for the engine. There are none while earlier ones are unanswered.
    Ask(Vec<Frame>),
    /// The message for the client.
    Reply(Frame),
}

impl Lookup {
    pub fn new(request: Question) -> Self {
        Self { request, answers: FxHashMap::default(), asked: VecDeque::new() }
    }

    pub fn advance(&mut self, stack: &[Place]) -> Progress {
        if !self.asked.is_empty() {
            return Progress::Ask(Vec::new());
        }
        match self.reply(stack) {
            Ok(variables) => Progress::Reply(self.request.answer(&variables)),
            Err(questions) => {
                self.asked = questions.into();
                Progress::Ask(self.asked.iter().map(Question::frame).collect())
            }
        }
    }

    /// Gives `None` for a frame that is no answer to the question.
    pub fn take_answer(&mut self, answer: &Frame) -> Option<()> {
        let question = self.asked.pop_front()?;
        let variables = question.read_answer(answer)?;
        self.answers.insert(question, variables);
        Some(())
    }

    /// The reply for when there is no engine to ask.
    pub fn failure(&self) -> Frame {
        self.request.answer(&[])
    }

    fn reply(&self, stack: &[Place]) -> Asking<Vec<Variable>> {
        let (path, default_frame) = match &self.request {
            Question::Members { path } => (path, 0),
            Question::Value { path, frame } => (path, *frame),
        };
        let (frame, path) = value_path::split_frame(path);
        let frame = frame.unwrap_or(default_frame);
        let place = usize::try_from(frame).ok().and_then(|index| stack.get(index));
        let view = View { answers: &self.answers, frame, dummies: place.map_or(&[], |place| &place.dummies) };
        if path.len() > LONGEST_PATH {
            return Ok(view.ask(self.request.clone())?.to_vec());
        }

        let found = view.resolve(path)?;
        if let Question::Value { .. } = self.request {
            return Ok(vec![found.variable]);
        }
        let members = view.members(&found)?;
        // The engine is asked for all boxes at once, so that their number adds no round trips.
        let boxes = members.iter().filter(|member| is_box(member.variable));
        let questions: Vec<_> = boxes.filter_map(|member| view.show_member(&found, member).err()).flatten().collect();
        if !questions.is_empty() {
            return Err(questions);
        }
        let mut shown = Vec::new();
        for member in members {
            if found.path != LOCALS || !view.is_dummy(member.variable) {
                shown.push(view.show_member(&found, &member)?.variable);
            }
        }
        Ok(shown)
    }
}

/// One frame of the stack.
struct View<'a> {
    answers: &'a FxHashMap<Question, Vec<Variable>>,
    frame: i32,
    dummies: &'a [String],
}

/// A value as the client is to see it.
#[derive(Default)]
struct Shown {
    variable: Variable,
    /// Where the engine has it, without the frame.
    path: String,
    is_closure: bool,
}

/// A local or a member that is not hidden.
struct Member<'a> {
    /// The name in the source.
    name: &'a str,
    variable: &'a Variable,
    /// Of two locals with one name, a path reaches only the outer one.
    is_reachable: bool,
}

impl<'a> View<'a> {
    fn ask(&self, question: Question) -> Asking<&'a [Variable]> {
        self.answers.get(&question).map(Vec::as_slice).ok_or_else(|| vec![question])
    }

    fn ask_members(&self, path: &str) -> Asking<&'a [Variable]> {
        self.ask(Question::Members { path: format!("{}:{path}", self.frame) })
    }

    /// Follows a path that has the source's names.
    fn resolve(&self, path: &str) -> Asking<Shown> {
        let mut found = Shown::default();
        for term in value_path::terms(path) {
            found = match term {
                Term::Name(scope) if found.path.is_empty() && scope.starts_with('%') => scope_named(scope),
                Term::Name(name) => self.member_named(&found, name)?,
                Term::Subscript(index) => self.evaluate(format!("{}[{}]", found.path, self.subscript(index)?))?,
            };
        }
        Ok(found)
    }

    fn member_named(&self, parent: &Shown, name: &str) -> Asking<Shown> {
        let locals = scope_named(LOCALS);
        let holder = if parent.path.is_empty() { &locals } else { parent };
        // Only locals and captures are renamed. Listing any other object could call all its getters.
        if (holder.path == LOCALS || holder.is_closure)
            && let Some(member) =
                self.members(holder)?.iter().rfind(|member| member.name == name && member.is_reachable)
        {
            let mut shown = self.show_member(holder, member)?;
            if holder.path == LOCALS && self.is_dummy(member.variable) {
                shown.variable.value = LAMBDA.to_owned();
            }
            return Ok(shown);
        }
        self.evaluate(value_path::join(&parent.path, name))
    }

    fn subscript(&self, index: &str) -> Asking<String> {
        if !index.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            return Ok(index.to_owned());
        }
        // The engine looks a subscript up in the wrong frame if there are hidden ones, so a number is given as such.
        let found = self.resolve(index)?;
        Ok(match found.variable.value.parse::<i64>() {
            Ok(number) => number.to_string(),
            Err(_) if found.variable.value.is_empty() => index.to_owned(),
            Err(_) => found.path.strip_prefix("%local%.").unwrap_or(&found.path).to_owned(),
        })
    }

    fn evaluate(&self, path: String) -> Asking<Shown> {
        let answer = self.ask(Question::Value { path: format!("{}:{path}", self.frame), frame: self.frame })?;
        self.show(answer.first().cloned().unwrap_or_default(), path)
    }

    fn members(&self, parent: &Shown) -> Asking<Vec<Member<'a>>> {
        let all = self.ask_members(&parent.path)?;
        let is_locals = parent.path == LOCALS;
        let mut members: Vec<Member<'a>> = Vec::new();
        for (index, variable) in all.iter().enumerate() {
            let name = match Generated::of(&variable.name) {
                // The box has not been made yet.
                _ if is_box(variable) && !variable.has_members => continue,
                Some(Generated::CaptureField(name)) => name,
                Some(Generated::OwnerField) if parent.is_closure => "this",
                _ if parent.is_closure => continue,
                Some(Generated::Shared(name)) if is_locals => {
                    // The parameter of that name keeps the value that it was called with.
                    members.retain(|earlier| earlier.name != name);
                    name
                }
                Some(Generated::RenamedCapture(name)) if is_locals => name,
                Some(Generated::RenamedCapture(_)) | None => &variable.name,
                Some(_) => continue,
            };
            let is_reachable = !is_locals || all[..index].iter().all(|earlier| earlier.name != variable.name);
            members.push(Member { name, variable, is_reachable });
        }
        Ok(members)
    }

    fn show_member(&self, parent: &Shown, member: &Member<'_>) -> Asking<Shown> {
        let variable = Variable { name: member.name.to_owned(), ..member.variable.clone() };
        if is_box(&variable) && !member.is_reachable {
            let variable = unreadable(variable, "<not readable, as an outer variable has this name>");
            return Ok(Shown { variable, ..Shown::default() });
        }
        self.show(variable, value_path::join(&parent.path, &member.variable.name))
    }

    fn show(&self, mut variable: Variable, mut path: String) -> Asking<Shown> {
        if is_box(&variable) {
            // Evaluating the field would give no address.
            variable = match self.ask_members(&path)?.iter().find(|field| field.name == BOX_FIELD) {
                Some(field) => Variable { name: variable.name, ..field.clone() },
                None => unreadable(variable, "<not readable>"),
            };
            path = value_path::join(&path, BOX_FIELD);
        }
        let is_closure = is_closure(&variable);
        if is_closure {
            variable.value = LAMBDA.to_owned();
        }
        match class_of(&variable) {
            Some(Generated::ClosureClass) => variable.ty = "lambda".to_owned(),
            Some(Generated::Other) => {
                // The value of a struct starts with the name of its type.
                let name = class_name(&variable.ty);
                let shown = if name.contains("_map_entry_") { "map entry" } else { GENERATED };
                variable.value = variable.value.replace(name, shown);
                variable.ty = shown.to_owned();
            }
            _ => {}
        }
        Ok(Shown { variable, path, is_closure })
    }

    fn is_dummy(&self, local: &Variable) -> bool {
        local.value == "0" && self.dummies.contains(&local.name)
    }
}

fn scope_named(scope: &str) -> Shown {
    Shown { path: scope.to_owned(), ..Shown::default() }
}

fn unreadable(variable: Variable, reason: &str) -> Variable {
    let memory = variable.memory.map(|_| (0, 0));
    Variable { name: variable.name, value: reason.to_owned(), memory, ..Variable::default() }
}

fn is_box(variable: &Variable) -> bool {
    class_of(variable) == Some(Generated::BoxClass)
}

/// The handle that `AddLambda` returns is a `UObject`, and only its value names its class: `{ Name (UAsl_1) }`.
fn is_closure(variable: &Variable) -> bool {
    let mut in_value = words(variable.value.as_bytes()).filter_map(|word| Generated::of(str::from_utf8(word).ok()?));
    let is_handle = variable.ty == "UObject" && in_value.any(|name| name == Generated::ClosureClass);
    variable.has_members && (is_handle || class_of(variable) == Some(Generated::ClosureClass))
}

/// What a variable's type is, if that is generated. It may be spelt `const Doors::UAslBox_1@`.
fn class_of(variable: &Variable) -> Option<Generated<'_>> {
    if !variable.ty.contains("Asl") {
        return None;
    }
    let name = class_name(&variable.ty);
    if name.contains('>') { None } else { Generated::of(name) }
}

fn class_name(ty: &str) -> &str {
    ty.trim_end_matches(['@', '&', ' ']).rsplit([' ', ':']).next().unwrap_or(ty)
}
