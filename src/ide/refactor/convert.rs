//! Turning every handler of a script that is used once into a lambda. Each is [inlined](super::inline) as in an editor.

use std::collections::BTreeMap;

use super::handler_usage::{Known, quoted_text};
use super::inline::{self, Inlining};
use super::mentions::{Mentions, bound_names};
use super::obstacle::Obstacle;
use super::reading::HandlerUsage;
use super::trial::Trial;
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::options::Options;
use crate::symbols::Project;
use crate::text::{Span, apply_edits};

pub(crate) struct Converter<'a> {
    pub options: &'a Options,
    pub project: &'a Project,
    /// Of every name that the script binds.
    pub mentions: &'a Mentions,
    pub max_lines: usize,
    /// Whether to convert a handler that a Blueprint could call.
    pub ignores_blueprints: bool,
}

pub(crate) struct Conversion {
    pub text: String,
    pub converted: usize,
    /// Each handler that stays, by its class and name.
    pub skipped: BTreeMap<String, Skipped>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skipped {
    pub skip: Skip,
    /// What exactly is in the way, if there is more to say.
    pub detail: Option<String>,
}

impl From<Skip> for Skipped {
    fn from(skip: Skip) -> Self {
        Self { skip, detail: None }
    }
}

/// Why a handler stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Skip {
    NameIsNeeded,
    UsedAgain,
    Overridden,
    OpenToBlueprints,
    Exposed,
    UnknownCallee,
    TooLong,
    ConstructionScript,
    UnseenScript,
    HasErrors,
    /// Its body would not mean the same in the function that binds it.
    CannotMove,
}

/// One handler that can be converted.
struct Candidate {
    name: String,
    inlining: Inlining,
}

impl Converter<'_> {
    /// A handler that binds another is converted after that one, in a later round.
    pub fn convert(&self, path: &str, text: String) -> Conversion {
        let mut conversion = Conversion { text, converted: 0, skipped: BTreeMap::new() };
        loop {
            let document = Document::new(path, conversion.text.as_str(), self.options.clone());
            conversion.skipped.clear();
            let bindings = bound_names(document.code());
            let candidates = self.candidates(&document, &bindings, &mut conversion.skipped);
            let chosen = choose(&document, self.project, candidates, &mut conversion.skipped);
            let edited =
                apply_edits(conversion.text.as_bytes(), &edits_of(&chosen)).expect("the edits have been tried");
            conversion.text = String::from_utf8(edited).expect("edits keep characters whole");
            conversion.converted += chosen.len();

            let offsets: Vec<_> = bindings.iter().map(|&(_, offset)| offset).collect();
            let has_moved_a_binding = chosen.iter().any(|one| holds_any(one.inlining.handler, &offsets));
            if chosen.is_empty() || !(has_moved_a_binding || conversion.skipped.values().any(is_waiting)) {
                return conversion;
            }
        }
    }

    /// In the order of their bindings.
    fn candidates(
        &self,
        document: &Document,
        bindings: &[(&str, usize)],
        skipped: &mut BTreeMap<String, Skipped>,
    ) -> Vec<Candidate> {
        let names: Vec<_> = bindings.iter().map(|&(name, _)| name).collect();
        let own = Mentions::in_document(document, &names);
        let known = Known { own: &own, others: self.mentions, own_path: &document.path };
        let holders = document.script.outline.holding(bindings.iter().map(|&(_, offset)| offset));
        let mut candidates = Vec::new();
        document.for_functions(self.project, holders, Span::new(0, document.code().len()), |cx, analysis| {
            let span = cx.place.function.span();
            let first = bindings.partition_point(|&(_, offset)| offset < span.start);
            for &(_, offset) in bindings[first..].iter().take_while(|&&(_, offset)| offset < span.end) {
                let Some((binding, id)) = inline::at_cursor(&cx, offset) else { continue };
                if !binding.literal.span().contains(offset) {
                    continue;
                }
                let name = format!("{}::{}", cx.place.scope(), quoted_text(binding.literal));
                let types = analysis.function.types(cx.file);
                let plan = inline::plan(document, &types, &known, binding, id);
                // Such a name is a label, and its function is no handler.
                if matches!(plan, Err(Obstacle::NoUFunction)) {
                    continue;
                }
                match self.judge(plan) {
                    Ok(inlining) => candidates.push(Candidate { name, inlining }),
                    Err(new) if skipped.get(&name).is_some_and(|known| *known < new) => {}
                    Err(new) => _ = skipped.insert(name, new),
                }
            }
        });
        candidates
    }

    fn judge(&self, plan: Result<Inlining, Obstacle>) -> Result<Inlining, Skipped> {
        let inlining = plan.map_err(skipped_for)?;
        let skip = match inlining.usage {
            HandlerUsage::Dispatched => Skip::Overridden,
            HandlerUsage::Forwarded => {
                let detail = "the handler uses `Super::`, or is const where this function is not".to_owned();
                return Err(Skipped { skip: Skip::CannotMove, detail: Some(detail) });
            }
            HandlerUsage::Named => Skip::UsedAgain,
            HandlerUsage::Exposed => Skip::Exposed,
            HandlerUsage::None if inlining.is_open_to_blueprints && !self.ignores_blueprints => Skip::OpenToBlueprints,
            HandlerUsage::None if !inlining.is_surely_bound => Skip::UnknownCallee,
            HandlerUsage::None if inlining.body_lines > self.max_lines => Skip::TooLong,
            HandlerUsage::None => return Ok(inlining),
        };
        Err(skip.into())
    }
}

fn skipped_for(obstacle: Obstacle) -> Skipped {
    let skip = match obstacle {
        Obstacle::NameIsNeeded(_) => Skip::NameIsNeeded,
        Obstacle::BindsItself => Skip::UsedAgain,
        Obstacle::ConstructionScript => Skip::ConstructionScript,
        Obstacle::UnseenScript(_) => Skip::UnseenScript,
        Obstacle::SyntaxError | Obstacle::NoUFunction => Skip::HasErrors,
        Obstacle::UnderCondition
        | Obstacle::UnclearClass
        | Obstacle::NotConst
        | Obstacle::NewDiagnostic(_)
        | Obstacle::NewTimers
        | Obstacle::Overloaded => Skip::CannotMove,
    };
    Skipped { skip, detail: Some(obstacle.to_string()) }
}

/// A handler that waits for a later round counts as one that cannot move, unless that round converts it.
fn is_waiting(skipped: &Skipped) -> bool {
    *skipped == Skip::CannotMove.into()
}

/// Those to convert in this round. Their edits are disjoint, and have been tried together.
fn choose(
    document: &Document,
    project: &Project,
    mut candidates: Vec<Candidate>,
    skipped: &mut BTreeMap<String, Skipped>,
) -> Vec<Candidate> {
    if candidates.is_empty() {
        return candidates;
    }
    let trial = Trial::new(document, project);
    let mut chosen = Vec::new();
    while chosen.is_empty() && !trial.has_errors() {
        let bindings: Vec<_> = candidates.iter().map(|one| one.inlining.binding).collect();
        let (waiting, innermost): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(|one| holds_any(one.inlining.handler, &bindings));
        candidates = waiting;
        if innermost.is_empty() {
            break;
        }
        chosen = those_that_pass(&trial, innermost, skipped);
    }
    let skip = if trial.has_errors() { Skip::HasErrors } else { Skip::CannotMove };
    skipped.extend(candidates.into_iter().map(|one| (one.name, skip.into())));
    chosen
}

/// It halves a group that fails, so that a few bad ones among many cost few trials.
fn those_that_pass(
    trial: &Trial<'_>,
    mut group: Vec<Candidate>,
    skipped: &mut BTreeMap<String, Skipped>,
) -> Vec<Candidate> {
    let Err(obstacle) = trial.check(&edits_of(&group)) else { return group };
    if let [only] = &group[..] {
        skipped.insert(only.name.clone(), skipped_for(obstacle));
        return Vec::new();
    }
    let second_half = group.split_off(group.len() / 2);
    let mut passed = those_that_pass(trial, group, skipped);
    let first_count = passed.len();
    passed.extend(those_that_pass(trial, second_half, skipped));
    if 0 < first_count && first_count < passed.len() && trial.check(&edits_of(&passed)).is_err() {
        skipped.extend(passed.drain(first_count..).map(|one| (one.name, Skip::CannotMove.into())));
    }
    passed
}

fn edits_of(candidates: &[Candidate]) -> Vec<TextEdit> {
    let mut edits: Vec<_> = candidates.iter().flat_map(|one| one.inlining.edits.iter().cloned()).collect();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    edits
}

/// The offsets are sorted.
fn holds_any(span: Span, offsets: &[usize]) -> bool {
    offsets.get(offsets.partition_point(|&offset| offset < span.start)).is_some_and(|&offset| offset < span.end)
}
