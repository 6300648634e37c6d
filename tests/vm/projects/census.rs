//! How many new objects may be alive after each step, by the manual's section "Lifetime".
//!
//! For owning delegates the number is exact. For any other closure it is a limit, since a sweep frees late: a list
//! holds at most about twice as many closures as were needed at its last sweep.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::freeing::Freeing;
use crate::model::{Callback, Model};
use crate::rules::{BOARDS, Handling, Rules, Sink};

/// The manual's "about". A list that is shorter than this is not swept.
const SLACK: usize = 4;

pub struct Census<'r> {
    rules: &'r Rules,
    /// For each list, the most closures that it has needed at one time. A board that owns closures has its own list.
    most_needed: [usize; BOARDS],
}

impl<'r> Census<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, most_needed: [0; BOARDS] }
    }

    /// Call this after every step.
    pub fn count(&mut self, model: &Model<'_>) -> RangeInclusive<usize> {
        let rules = self.rules;
        let closures = match rules.freeing {
            Freeing::WithTheLastCopy => {
                let exactly = model.held().len() * rules.objects_per_callback + model.wrappers_held();
                return exactly..=exactly;
            }
            Freeing::Unknown => model.callbacks.len(),
            // The shelf keeps the newest handle.
            _ => self.most_in_lists(model) + usize::from(rules.handle.is_some()),
        };
        // A wrapper is bound to a local, so it lives as long as its owner.
        let others = model.wrappers_made + model.boards_replaced * rules.objects_per_lost_board;
        0..=closures * rules.objects_per_callback + others
    }

    fn most_in_lists(&mut self, model: &Model<'_>) -> usize {
        let mut held = model.held();
        held.extend(self.not_replaced(model));
        let mut listed = [0; BOARDS];
        let mut needed = [0; BOARDS];
        for (number, callback) in model.callbacks.iter().enumerate() {
            if self.is_freed_at_once(callback) {
                continue;
            }
            let list = self.list_of(callback);
            listed[list] += 1;
            if !self.is_freed_by_sweep(callback, held.contains(&number)) {
                needed[list] += 1;
            }
        }

        let mut most = 0;
        for list in 0..BOARDS {
            self.most_needed[list] = self.most_needed[list].max(needed[list]);
            most += listed[list].min(2 * self.most_needed[list] + SLACK);
        }
        most
    }

    fn list_of(&self, callback: &Callback) -> usize {
        if self.rules.is_owned_by_board { callback.board } else { 0 }
    }

    /// `UntilReplaced` says nothing of a clock that is cancelled. So each list keeps its newest closure for each clock.
    fn not_replaced(&self, model: &Model<'_>) -> BTreeSet<usize> {
        let [Sink::Clock { handling: Handling::UntilReplaced, is_shared }] = self.rules.sinks[..] else {
            return BTreeSet::new();
        };
        let mut newest = BTreeMap::new();
        for (number, callback) in model.callbacks.iter().enumerate() {
            let is_clock_gone = !is_shared && callback.has_lost_board && self.rules.objects_per_lost_board == 0;
            if !is_clock_gone && !self.is_freed_at_once(callback) {
                let clock = if is_shared { None } else { Some((callback.board, callback.generation)) };
                newest.insert((self.list_of(callback), clock), number);
            }
        }
        newest.into_values().collect()
    }

    fn is_freed_at_once(&self, callback: &Callback) -> bool {
        let is_done = match self.rules.freeing {
            Freeing::AfterTheCall => true,
            Freeing::AfterItRuns => callback.has_run,
            _ => false,
        };
        is_done || callback.is_released || callback.has_lost_owner
    }

    fn is_freed_by_sweep(&self, callback: &Callback, is_held: bool) -> bool {
        // A board that a closure keeps alive goes on holding its callbacks.
        let is_stuck = callback.was_left_on_board && self.rules.objects_per_lost_board > 0;
        let is_let_go = self.rules.freeing == Freeing::WhenLetGo && !is_held && !is_stuck;
        is_let_go || callback.has_lost_named_owner
    }
}
