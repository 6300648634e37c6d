//! Puts one project together from a seed.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use crate::board::Board;
use crate::census::Census;
use crate::contracts::{Clock, Receiver};
use crate::draft::{Draft, Kind, Script};
use crate::freeing::{Choices, Freeing};
use crate::model::Model;
use crate::route::{Route, Start};
use crate::rules::{Delivery, Rules, Sink, Step};
use crate::site::{Frame, Site};
use crate::{driver, shelf};

pub struct Project {
    pub seed: u64,
    pub features: Vec<&'static str>,
    /// By path from the project's folder.
    pub scripts: BTreeMap<String, Script>,
    /// The other files, likewise.
    pub settings: Vec<(String, String)>,
    /// The steps of all rounds.
    pub steps: Vec<Expected>,
    pub freeing: Freeing,
    /// Whether the last step allows less than half of the objects that were made, so that a leak would show.
    pub would_show_leak: bool,
}

pub struct Expected {
    pub step: Step,
    /// The callbacks that it must run, sorted.
    pub ran: Vec<usize>,
    /// How many more objects may be alive after it than before the first step.
    pub objects: RangeInclusive<usize>,
}

pub fn generate(seed: u64) -> Project {
    let mut draft = Draft::new(seed);
    let shelf = draft.choose_row(shelf::ALL, |_| true);
    shelf.declare(&mut draft);
    let frame = Frame::choose(&mut draft);

    // A copy keeps an ordinary closure for good, so in many projects nothing is stored but by a sink.
    let may_copy = !draft.random.one_in(if draft.is_owning { 8 } else { 3 });
    let start = if frame == Frame::Method && draft.random.one_in(4) { Start::Override } else { Start::Lambda };
    let route = Route::choose(&mut draft, start, shelf, may_copy);
    let clock = draft.random.one_in(4).then(|| Clock::choose(&mut draft));
    let sinks = choose_sinks(&mut draft, route.delivery(), clock);
    let has_copier = may_copy && sinks.contains(&Sink::Member);
    let copier = has_copier.then(|| Route::choose(&mut draft, Start::Copy, shelf, true));
    let board = Board::new(&mut draft, copier.as_ref());
    let site = Site::write(&mut draft, frame, &board, &sinks, &route, clock);

    let choices = Choices { draft: &draft, board: &board, site: &site, route: &route, clock };
    let freeing = choices.freeing(&sinks);
    let objects_per_board = 1 + usize::from(clock.is_some_and(|clock| clock.receiver == Receiver::Object));
    let rules = Rules {
        kind: draft.kind,
        sinks,
        copier: copier.map(|route| {
            let Delivery { end, wrappers } = route.delivery();
            Delivery { end, wrappers: wrappers + usize::from(board.owns_copies) }
        }),
        shelf_keeps_only_last: shelf.keeps_only_last,
        is_once: site.lambda.is_once,
        has_named_owner: site.has_named_owner,
        is_owned_by_board: frame == Frame::BoardMethod,
        handle: site.handle,
        freeing,
        objects_per_callback: 1 + usize::from(site.lambda.captures_note),
        objects_per_lost_board: if choices.keeps_board(freeing) { objects_per_board } else { 0 },
    };
    let round = driver::choose_round(&mut draft, &rules, &site, &board);
    driver::declare(&mut draft, &round, &site, &board, clock);

    let steps = expect(&rules, &round.repeat(driver::ROUNDS));
    let callbacks = steps.iter().filter(|expected| matches!(expected.step, Step::Make { .. })).count();
    let would_show_leak = 2 * steps.last().unwrap().objects.end() < callbacks * rules.objects_per_callback;
    let settings = draft.settings();
    Project { seed, settings, features: draft.features, scripts: draft.scripts, steps, freeing, would_show_leak }
}

fn choose_sinks(draft: &mut Draft, delivery: Delivery, clock: Option<Clock>) -> Vec<Sink> {
    let timer = Sink::Timer { seconds: 1 + draft.random.below(2), loops: draft.random.one_in(2) };
    let argument = Sink::Argument(delivery);
    // A lambda cannot be passed as an event.
    let choices: &[Sink] = match draft.kind {
        Kind::Delegate => &[argument, Sink::Member, argument, Sink::Member, argument],
        Kind::Event => &[Sink::Member],
    };
    let first = match clock {
        Some(Clock { contract, receiver, .. }) => {
            Sink::Clock { handling: contract.handling, is_shared: receiver == Receiver::World }
        }
        None if draft.random.one_in(12) => timer,
        None => draft.choose(choices),
    };
    let second = if draft.random.one_in(2) { timer } else { draft.choose(choices) };
    // A named owner is for a lambda that is bound where it is written.
    let may_have_second = first != second && !clock.is_some_and(|clock| clock.has_named_owner);
    if may_have_second && draft.random.one_in(8) { vec![first, second] } else { vec![first] }
}

fn expect(rules: &Rules, steps: &[Step]) -> Vec<Expected> {
    let mut model = Model::new(rules);
    let mut census = Census::new(rules);
    let mut expected = Vec::new();
    for &step in steps {
        let ran = model.take(step);
        expected.push(Expected { step, ran, objects: census.count(&model) });
    }
    expected
}

impl Project {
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
