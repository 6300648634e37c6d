//! Chains hops, which forward a delegate or an event until it is called, stored or dropped.
//!
//! ```angelscript
//! Relay1_7.Add([Id] { Log(f"ran {Id}"); });
//! class URelay1_7 : UObject { UShelf_7 Shelf; void Add(FJob_7 Job) { Shelf.Pass2_7(Job); } }
//! mixin void Pass2_7(UShelf_7 Shelf, FJob_7 Job) { Shelf.Jobs.Add(Job); }
//! ```

use crate::draft::{Draft, Kind, Place};
use crate::hops::{self, Takes};
use crate::model::End;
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

#[derive(Clone, Copy)]
pub struct Route {
    pub hops: usize,
    pub end: End,
    pub shelf: &'static Shelf,
}

impl Route {
    /// The statements that send `value` along. What they call is declared in `draft`.
    pub fn write(self, draft: &mut Draft, value: Value<'_>) -> String {
        if self.hops == 0 {
            return self.write_end(draft, value);
        }
        let is_lambda = matches!(value, Value::Lambda(_));
        let is_delegate = draft.kind == Kind::Delegate;
        let hop = draft.choose_row(hops::ALL, |hop| match hop.takes {
            Takes::Anything | Takes::Typed => true,
            Takes::Variable => !is_lambda,
            Takes::DelegateVariable => !is_lambda && is_delegate,
            Takes::Lambda => is_lambda,
        });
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
        let next = Self { hops: self.hops - 1, ..self }.write(draft, Value::Variable(&result));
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
            let has_lambda = template.contains("] {");
            let place = if has_lambda && place == Place::Anywhere { Place::Rewritten } else { place };
            draft.declare(place, &fill(template));
        }
        fill(hop.statements)
    }

    fn write_end(self, draft: &mut Draft, value: Value<'_>) -> String {
        let (feature, template) = match self.end {
            End::Call => ("ends in a call", "@Value.@Call();"),
            End::Drop => ("ends in nothing", "if (@Value.IsBound()) { Shelf.Seen += 1; }"),
            End::Store => (self.shelf.name, self.shelf.store),
        };
        draft.note(feature);
        template.replace("@Value", &value.typed())
    }
}
