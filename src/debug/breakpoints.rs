//! One client's breakpoints, and the lines that the engine is given for them.
//!
//! A breakpoint goes on each line of the output that has code of its source line. If the compiler made nothing of such
//! a line, the engine moves the breakpoint and says so. The proxy notes that, and works out the file's lines again. The
//! engine cannot remove one breakpoint, so a line that is no longer wanted has the whole file cleared and set anew.
//!
//! While the engine runs older code than the source has, a breakpoint goes on the line of that number in the old code.
//! The client is not told where it landed, since it would never take that back. It is told after the next good reload.

use std::collections::{BTreeMap, BTreeSet};

use super::action::{Action, ClientId};
use super::files::{Pair, Side};
use super::messages::{ClearBreakpoints, SetBreakpoint};
use super::script::{Content, Line, Script, Target};
use super::snapshots::Snapshots;

pub(super) const JOINED_ADVICE: &str = "a breakpoint is in a lambda that was joined onto one line, so it cannot stop; \
    set `layout = \"paged\"` in asl.toml to give each body its own lines";

/// By the path that the engine is given.
#[derive(Default)]
pub(super) struct Breakpoints(BTreeMap<String, File>);

/// What changing a breakpoint needs.
pub(super) struct Context<'a> {
    pub client: ClientId,
    pub has_engine: bool,
    pub snapshots: &'a mut Snapshots,
    pub actions: &'a mut Vec<Action>,
}

struct File {
    /// The path and the module that the engine is given.
    name: ClearBreakpoints,
    /// A script outside any mirror has none.
    pair: Option<Pair>,
    breakpoints: Vec<Breakpoint>,
    in_engine: BTreeSet<Line>,
    /// Each line that has no code, with the line that the engine moved its breakpoint to.
    moves: BTreeMap<Line, Option<Line>>,
    /// The lines that the engine has moved a breakpoint to. They surely have code.
    destinations: BTreeSet<Line>,
}

struct Breakpoint {
    id: i32,
    /// The client finds its breakpoints by this very text.
    spelling: String,
    /// Whether it was set in a source, and not in the file that the engine compiles.
    is_in_source: bool,
    /// Where the client shows it.
    line: Line,
    is_shown_as_rejected: bool,
}

impl Breakpoints {
    pub fn set(&mut self, request: SetBreakpoint, context: &mut Context<'_>) {
        let (file, spelling, is_in_source) = self.file(&request.file, request.module.unwrap_or_default(), context);
        let SetBreakpoint { id, line, .. } = request;
        file.breakpoints.push(Breakpoint { id, spelling, is_in_source, line, is_shown_as_rejected: false });
        file.update(context);
    }

    /// A source and its output are one file to the engine, so clearing one sets the other's breakpoints again.
    pub fn clear(&mut self, request: ClearBreakpoints, context: &mut Context<'_>) {
        let (file, _, is_in_source) = self.file(&request.file, request.module, context);
        file.breakpoints.retain(|breakpoint| breakpoint.is_in_source != is_in_source);
        file.set_anew(context);
    }

    /// The engine has moved or rejected a breakpoint. The id that it was given is the line that it was asked for.
    pub fn on_moved(&mut self, reply: &SetBreakpoint, context: &mut Context<'_>) {
        let Some(file) = self.0.get_mut(&reply.file) else { return };
        let moved_to = (reply.line != SetBreakpoint::REJECTED).then_some(reply.line);
        file.destinations.extend(moved_to);
        // The engine also rejects a line that has a breakpoint already, because an earlier one has moved there.
        let is_taken = moved_to.is_none() && file.destinations.contains(&reply.id);
        if is_taken || moved_to == Some(reply.id) {
            return;
        }
        if file.in_engine.remove(&reply.id) {
            file.moves.insert(reply.id, moved_to);
        }
        // A line is asked for twice if its file is set anew before the reply. Only the second request may have moved.
        file.in_engine.extend(moved_to);
        file.update(context);
    }

    /// The engine keeps the numbers of the lines through a reload, though their code may have moved to other pages.
    pub fn on_reloaded(&mut self, output: &str, context: &mut Context<'_>) {
        if let Some(file) = self.0.get_mut(output).filter(|file| !file.breakpoints.is_empty()) {
            file.set_anew(context);
        }
    }

    pub fn on_new_engine(&mut self, context: &mut Context<'_>) {
        self.0.retain(|_, file| !file.breakpoints.is_empty());
        for file in self.0.values_mut() {
            file.set_anew(context);
        }
    }

    /// Also returns the path as the client spells it, and whether that is a source.
    fn file(&mut self, path: &str, module: String, context: &Context<'_>) -> (&mut File, String, bool) {
        let files = &context.snapshots.files;
        let spelling = files.spelling(path).unwrap_or_else(|| path.to_owned());
        let (side, pair) = files.pair(&spelling).unzip();
        let name = match &pair {
            Some(pair) => ClearBreakpoints { file: pair.output.clone(), module: pair.module.clone() },
            None => ClearBreakpoints { file: spelling.clone(), module },
        };
        let file = self.0.entry(name.file.clone()).or_insert_with(|| File {
            name,
            pair,
            breakpoints: Vec::new(),
            in_engine: BTreeSet::new(),
            moves: BTreeMap::new(),
            destinations: BTreeSet::new(),
        });
        (file, spelling, side == Some(Side::Source))
    }
}

impl File {
    fn set_anew(&mut self, context: &mut Context<'_>) {
        self.moves.clear();
        self.destinations.clear();
        if context.has_engine {
            self.clear_in_engine(context);
            self.update(context);
        }
    }

    fn clear_in_engine(&mut self, context: &mut Context<'_>) {
        self.in_engine.clear();
        context.actions.push(Action::ToEngine(context.client, self.name.frame()));
    }

    /// Gives the engine the lines that it lacks, and tells the client what has moved.
    fn update(&mut self, context: &mut Context<'_>) {
        if !context.has_engine {
            return;
        }
        let snapshot = self.pair.as_ref().and_then(|pair| context.snapshots.running(pair));
        let script = snapshot.as_ref().map(|snapshot| &snapshot.script);
        let targets: Vec<_> = self.breakpoints.iter().map(|breakpoint| self.target(breakpoint, script)).collect();

        let mut wanted = BTreeSet::new();
        for target in &targets {
            if let Target::Lines(_, outputs) = target {
                wanted.extend(outputs);
            }
        }
        if !self.in_engine.is_subset(&wanted) {
            self.clear_in_engine(context);
        }
        for &line in wanted.difference(&self.in_engine) {
            let ClearBreakpoints { file, module } = self.name.clone();
            let request = SetBreakpoint { file, line, id: line, module: Some(module) };
            context.actions.push(Action::ToEngine(context.client, request.frame()));
        }
        self.in_engine = wanted;
        self.tell_client(&targets, script.is_some_and(Script::is_paged), context);
    }

    fn target(&self, breakpoint: &Breakpoint, script: Option<&Script>) -> Target {
        let script = script.filter(|_| breakpoint.is_in_source);
        let mut from = breakpoint.line;
        loop {
            let target = script.map_or_else(|| Target::Lines(from, vec![from]), |script| script.target(from));
            let Target::Lines(line, outputs) = target else { return target };
            let (empty, with_code): (Vec<_>, Vec<_>) = outputs.iter().partition(|line| self.moves.contains_key(line));
            if !with_code.is_empty() {
                return Target::Lines(line, with_code);
            }
            let moved_to = empty.iter().filter_map(|line| self.moves[line]);
            match moved_to.filter_map(|output| client_line(script, output)).filter(|&next| next > line).min() {
                Some(next) => from = next,
                None => return Target::Nowhere,
            }
        }
    }

    fn tell_client(&mut self, targets: &[Target], is_paged: bool, context: &mut Context<'_>) {
        for (breakpoint, target) in self.breakpoints.iter_mut().zip(targets) {
            let line = if let Target::Lines(line, _) = target { *line } else { SetBreakpoint::REJECTED };
            let shown = if breakpoint.is_shown_as_rejected { SetBreakpoint::REJECTED } else { breakpoint.line };
            if line == shown {
                continue;
            }
            if breakpoint.is_in_source && self.pair.as_ref().is_some_and(|pair| !context.snapshots.is_current(pair)) {
                continue;
            }
            breakpoint.is_shown_as_rejected = line == SetBreakpoint::REJECTED;
            if !breakpoint.is_shown_as_rejected {
                breakpoint.line = line;
            }
            if *target == Target::Joined && !is_paged {
                context.actions.push(Action::Tell(JOINED_ADVICE.to_owned()));
            }
            if breakpoint.id != SetBreakpoint::NO_ID {
                let reply = SetBreakpoint { file: breakpoint.spelling.clone(), line, id: breakpoint.id, module: None };
                context.actions.push(Action::ToClient(context.client, reply.frame()));
            }
        }
    }
}

/// A constructor takes any line before its own last one, so the engine may move a breakpoint into a generated class.
fn client_line(script: Option<&Script>, output_line: Line) -> Option<Line> {
    match script {
        Some(script) if script.content(output_line) == Some(Content::Generated) => None,
        Some(script) => Some(script.source_line(output_line)),
        None => Some(output_line),
    }
}
