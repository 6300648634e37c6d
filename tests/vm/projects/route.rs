//! Chains hops, which forward a delegate or an event until it is called, stored or dropped.
//!
//! ```angelscript
//! Relay1_7.Add([Id] { Log(f"ran {Id}"); });
//! class URelay1_7 : UObject { UShelf_7 Shelf; void Add(FJob_7 Job) { Shelf.Pass2_7(Job); } }
//! mixin void Pass2_7(UShelf_7 Shelf, FJob_7 Job) { Shelf.Jobs.Add(Job); }
//! ```

use crate::draft::{Draft, Kind, Place};
use crate::hops::{self, Hop, Takes};
use crate::rules::{Delivery, End};
use crate::shelf::Shelf;

const NAMES: [&str; 5] = ["Add", "Add", "Set", "Offer", "Execute"];
const PARAMETERS: [&str; 3] = ["@Job Job", "@Job ~Job~", "const @Job& ~Job"];
const RELAY: &str = "URelay% Relay% = NewObject(Shelf, URelay%); Relay%.Shelf = Shelf;";

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// A lambda, or the name of a callable local.
    Lambda(&'a str),
    /// An expression of type `@Job` that may be evaluated any number of times.
    Variable(&'a str),
}

impl Value<'_> {
    fn typed(self) -> String {
        match self {
            Self::Lambda(lambda) => format!("@Job({lambda})"),
            Self::Variable(variable) => variable.to_owned(),
        }
    }
}

/// What a route is first given.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Lambda,
    /// A copy of the board's member.
    Copy,
    /// The parameter of the driver's override of a method that is given the lambda.
    Override,
}

pub struct Route {
    pub starts_in_override: bool,
    hops: Vec<&'static Hop>,
    end: End,
    shelf: &'static Shelf,
}

impl Route {
    pub fn choose(draft: &mut Draft, start: Start, shelf: &'static Shelf, may_store: bool) -> Self {
        let stores = may_store && !draft.random.one_in(8);
        let end = if stores { End::Store } else { draft.choose(&[End::Call, End::Call, End::Drop]) };
        // One hop that `asl` sees through hides a fault in any other, so most routes are short.
        let length = usize::from(start == Start::Lambda) + draft.choose(&[0, 0, 0, 1, 1, 2]);

        let is_delegate = draft.kind == Kind::Delegate;
        let mut hops = Vec::new();
        for index in 0..length {
            let is_lambda = index == 0 && start == Start::Lambda;
            // Few hops are given a variable, so the rows that need one get an extra chance.
            let needs_variable = !is_lambda && draft.random.one_in(6);
            hops.push(draft.choose_row(hops::ALL, |hop| match hop.takes {
                Takes::Anything | Takes::Typed => !needs_variable,
                Takes::Variable => !is_lambda,
                Takes::DelegateVariable => !is_lambda && is_delegate,
                Takes::Lambda => is_lambda,
            }));
        }
        Self { starts_in_override: start == Start::Override, hops, end, shelf }
    }

    pub fn delivery(&self) -> Delivery {
        Delivery { end: self.end, wrappers: self.hops.iter().filter(|hop| hop.wraps).count() }
    }

    /// Whether the lambda is passed as an object and a name, and so becomes no delegate.
    pub fn starts_as_pair(&self) -> bool {
        self.hops.first().is_some_and(|hop| hop.takes == Takes::Lambda)
    }

    /// Whether the lambda is given to a script function that only calls it.
    pub fn only_calls(&self) -> bool {
        !self.starts_in_override && self.end == End::Call && matches!(self.hops[..], [only] if only.is_plain_call)
    }

    /// Whether the lambda is given to a mixin of the shelf, which a method of the shelf could hide.
    pub fn starts_in_mixin(&self) -> bool {
        self.hops.first().is_some_and(|hop| hop.callee.starts_with("mixin"))
    }

    /// The statements that send `value` along. What they call is declared in `draft`.
    pub fn write(&self, draft: &mut Draft, value: Value<'_>) -> String {
        self.write_from(0, draft, value)
    }

    fn write_from(&self, index: usize, draft: &mut Draft, value: Value<'_>) -> String {
        let Some(hop) = self.hops.get(index) else { return self.write_end(draft, value) };
        let is_lambda = matches!(value, Value::Lambda(_));
        let is_delegate = draft.kind == Kind::Delegate;
        draft.note(hop.name);

        let stays_bare = hop.takes == Takes::Lambda || (hop.takes == Takes::Anything && !draft.random.one_in(4));
        let argument = match value {
            Value::Lambda(lambda) if stays_bare => lambda.to_owned(),
            _ => value.typed(),
        };
        let suffix = draft.fresh_suffix();
        let name = draft.choose(&NAMES);
        let parameter = draft.choose(&PARAMETERS);
        let result = hop.result.replace('%', &suffix);
        let next = self.write_from(index + 1, draft, Value::Variable(&result));
        let fill = |template: &str| {
            template
                .replace("@Relay", RELAY)
                .replace('%', &suffix)
                .replace("@Name", name)
                .replace("@Parameter", parameter)
                .replace("@Lacking", if is_delegate { "Unbind" } else { "Execute" })
                .replace("@Value", &argument)
                .replace("@Next", &next)
        };

        // Where no lambda is passed, the callee may be in any script that can hold the lambdas in its own body.
        let callee_place = if is_lambda { Place::Home } else { Place::Anywhere };
        for (place, template) in
            [(callee_place, hop.callee), (Place::Anywhere, hop.elsewhere), (Place::Rewritten, hop.with_lambda)]
        {
            if template.is_empty() {
                continue;
            }
            let has_lambda = hop.wraps || template.contains("] {");
            let place = if has_lambda && place == Place::Anywhere { Place::Rewritten } else { place };
            draft.declare(place, &fill(template));
        }
        fill(hop.statements)
    }

    fn write_end(&self, draft: &mut Draft, value: Value<'_>) -> String {
        let (feature, template) = match self.end {
            End::Call => ("ends in a call", "@Value.@Call();"),
            End::Drop => ("ends in nothing", "if (@Value.IsBound()) { Shelf.Seen += 1; }"),
            End::Store => (self.shelf.name, self.shelf.store),
        };
        draft.note(feature);
        template.replace("@Value", &value.typed())
    }
}
