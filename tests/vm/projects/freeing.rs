//! Which row of the guide's table "How long does it live?" applies to the lambda under test.
//!
//! This reads only what the generator chose, and never asks `asl`. Where the manual promises nothing, neither does it.

use crate::board::Board;
use crate::contracts::Clock;
use crate::draft::{Draft, Kind};
use crate::route::Route;
use crate::rules::Sink;
use crate::site::Site;

/// When a closure is freed. `once`, a handle and a named owner end all but the last two sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freeing {
    WithItsOwner,
    /// When the function that was given it has returned.
    AfterTheCall,
    AfterItRuns,
    /// By a sweep, once its member, timer or clock no longer holds it.
    WhenLetGo,
    /// With the last owning delegate that holds it, and no sooner.
    WithTheLastCopy,
    /// A lambda may be in another root than its owning delegate, so one closure may keep others for good.
    Unknown,
}

/// What the generator chose.
pub struct Choices<'c> {
    pub draft: &'c Draft,
    pub board: &'c Board,
    pub site: &'c Site,
    pub route: &'c Route,
    pub clock: Option<Clock>,
}

impl Choices<'_> {
    pub fn freeing(&self, sinks: &[Sink]) -> Freeing {
        if self.draft.is_owning && (self.draft.has_rewritten_abroad || !self.site.sees_types) {
            return Freeing::Unknown;
        }
        let each: Vec<_> = sinks.iter().map(|&sink| self.freeing_by(sink)).collect();
        match each[..] {
            [only] => only,
            [Freeing::WithTheLastCopy, Freeing::WithTheLastCopy] => Freeing::WithTheLastCopy,
            // A callable local that is bound in several places.
            _ => Freeing::WithItsOwner,
        }
    }

    fn freeing_by(&self, sink: Sink) -> Freeing {
        match sink {
            Sink::Timer { .. } => Freeing::WhenLetGo,
            Sink::Clock { .. } => self.clock.unwrap().contract.freeing,
            Sink::Argument(_) if self.route.starts_as_pair() => Freeing::WithItsOwner,
            Sink::Argument(_) | Sink::Member if self.draft.is_owning => Freeing::WithTheLastCopy,
            Sink::Argument(_) if self.route.starts_in_mixin() && self.draft.is_class_abroad("UShelf") => {
                Freeing::WithItsOwner
            }
            Sink::Argument(_) if self.route.only_calls() => Freeing::AfterTheCall,
            Sink::Member if self.site.is_callable && self.site.binds_under_directive => Freeing::WithItsOwner,
            Sink::Member if self.member_tells() => Freeing::WhenLetGo,
            Sink::Argument(_) | Sink::Member => Freeing::WithItsOwner,
        }
    }

    /// Whether the lambda is bound straight to an object's member, which `asl` can see and no script may copy.
    fn member_tells(&self) -> bool {
        let may_be_copied = self.board.is_copied || self.site.passes_member;
        self.site.binds_directly && self.site.sees_types && self.board.path == "Slot" && !may_be_copied
    }

    /// Whether a capture of the board keeps it alive. It does not if the lambda is added to the board's event.
    pub fn keeps_board(&self, freeing: Freeing) -> bool {
        let is_on_its_event =
            self.draft.kind == Kind::Event && freeing == Freeing::WhenLetGo && self.site.binds_directly;
        self.site.lambda.captures_board && (!is_on_its_event || self.site.is_callable)
    }
}
