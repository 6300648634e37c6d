//! Puts one project together from a seed.

use std::collections::BTreeMap;
use std::fmt;

use crate::board::Board;
use crate::draft::{Draft, Kind, Script};
use crate::driver;
use crate::model::{Census, End, Model, Rules, Sink, Step};
use crate::route::Route;
use crate::shelf::{self, Shelf};
use crate::site::{Frame, Site};

pub struct Project {
    pub seed: u64,
    pub features: Vec<&'static str>,
    /// By path from the project's folder.
    pub scripts: BTreeMap<String, Script>,
    /// The other files, likewise.
    pub settings: Vec<(String, String)>,
    /// Each step, with the callbacks that it must run.
    pub steps: Vec<(Step, Vec<usize>)>,
    pub census: Census,
    rules: Rules,
}

pub fn generate(seed: u64) -> Project {
    let mut draft = Draft::new(seed);
    let shelf = draft.choose_row(shelf::ALL, |_| true);
    shelf.declare(&mut draft);

    // In a third of the projects nothing is stored but by a sink, so that closures can be freed.
    let may_copy = !draft.random.one_in(3);
    let argument = choose_route(&mut draft, shelf, may_copy, 1);
    let sinks = choose_sinks(&mut draft, argument.end);
    let copier = (may_copy && sinks.contains(&Sink::Member)).then(|| choose_route(&mut draft, shelf, true, 0));
    let board = Board::new(&mut draft, copier);
    let site = Site::write(&mut draft, &board, &sinks, argument);

    let rules = Rules {
        kind: draft.kind,
        sinks,
        copier: copier.map(|route| route.end),
        shelf_keeps_only_last: shelf.keeps_only_last,
        is_once: site.is_once,
        has_named_owner: site.has_named_owner,
        is_owned_by_board: site.frame == Frame::BoardMethod,
    };
    let steps = driver::choose_steps(&mut draft, &rules, &site, &board);
    driver::declare(&mut draft, &steps, &site, &board);

    let mut model = Model::new(&rules);
    let steps = steps.into_iter().map(|step| (step, model.take(step))).collect();
    let census = model.census();
    Project { seed, settings: draft.settings(), features: draft.features, scripts: draft.scripts, steps, census, rules }
}

fn choose_route(draft: &mut Draft, shelf: &'static Shelf, may_store: bool, fewest_hops: usize) -> Route {
    let stores = may_store && !draft.random.one_in(8);
    let end = if stores { End::Store } else { draft.choose(&[End::Call, End::Call, End::Drop]) };
    // One hop that `asl` sees through hides a fault in any other, so most routes are short.
    Route { hops: fewest_hops + draft.choose(&[0, 0, 0, 1, 1, 2]), end, shelf }
}

fn choose_sinks(draft: &mut Draft, end: End) -> Vec<Sink> {
    let timer = Sink::Timer { seconds: 1 + draft.random.below(2), loops: draft.random.one_in(2) };
    // A lambda cannot be passed as an event.
    let choices: &[Sink] = match draft.kind {
        Kind::Delegate => &[Sink::Argument(end), Sink::Member, Sink::Argument(end), Sink::Member, Sink::Argument(end)],
        Kind::Event => &[Sink::Member],
    };
    let first = if draft.random.one_in(12) { timer } else { draft.choose(choices) };
    let second = if draft.random.one_in(2) { timer } else { draft.choose(choices) };
    if first != second && draft.random.one_in(8) { vec![first, second] } else { vec![first] }
}

impl Project {
    /// Whether it leaves many closures that nothing can call, and that only a sweep would free.
    pub fn needs_sweep(&self) -> bool {
        let Rules { sinks, copier, is_once, is_owned_by_board, .. } = &self.rules;
        let copies = copier.is_some() || sinks.contains(&Sink::Argument(End::Store));
        let ends_by_itself = *is_once || *is_owned_by_board || self.features.contains(&"handle");
        !copies && !ends_by_itself && 2 * self.census.reachable < self.census.made
    }

    /// Every file, with its path from the project's folder.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        let settings = self.settings.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        settings.chain(self.scripts.iter().map(|(path, script)| (path.as_str(), script.text.as_str())))
    }
}

impl fmt::Display for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files().try_for_each(|(path, text)| writeln!(f, "==> {path} <==\n{text}"))
    }
}
