//! A `latest` lambda, whose captures are members of `this`. `handler.as` explains how a running body keeps its own.
//!
//! ```angelscript
//! System::SetTimer([Text] latest { Search(Text); }, 0.3, false);
//! System::SetTimer(AslMake_1(this, Text), n"AslInvoke_1", 0.3, false);
//! ```

use super::lists::CommaList;
use super::lowering::Lowering;
use super::templates::fill;
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::{Form, Site};
use crate::lower::code::{Code, code, comma_separated};
use crate::lower::template::Values;
use crate::lower::{names, readable};

impl<'a> Lowering<'_, 'a> {
    /// Generates the members and the function that fills them. Returns the call of that function, which gives `this`.
    pub(super) fn store_latest(&mut self, site: &Site<'a>) -> Code {
        let id = site.at.lambda;
        let start = self.start_of(id);
        let place = &self.function.place;
        let owner_class = place.class.map(|class| class.name);
        let store = names::factory(&self.stems[id]);

        // The compiler evaluates arguments from right to left.
        let mut parameters = CommaList::default();
        let mut arguments = CommaList::default();
        parameters.push(None, code![owner_class, " AslOwner"]);
        arguments.push(None, self.mutable_this());
        let inputs = self.inputs(id);
        for (index, field) in self.field_names(id).into_iter().enumerate().rev() {
            let input = &inputs[index];
            let branches = self.branches_of(input, start);
            parameters.push(branches, code![&self.held_type(input), " ", field]);
            arguments.push(branches, self.captured_before(input, &inputs[index + 1..], start));
        }

        let values = self
            .latest_values(id)
            .with("access", self.script.access(place))
            .with("owner_class", owner_class)
            .with("store", &store)
            .with("store_parameters", parameters.into_parameters());
        self.add_beside(site, fill("latest_members", &values));
        let comment = readable::captures_comment(self.function, id, &self.stems[id]);
        self.append(start, code![comment, fill("latest_store", &values)]);
        self.script.befriend(place, store.clone());
        code![store, "(", arguments.into_arguments(), ")"]
    }

    /// What the template `latest_call` needs. `own_arguments` are the handler's.
    pub(super) fn latest_call_values(&self, id: LambdaId, own_arguments: &Code) -> Values {
        let fields = self.field_names(id);
        let arguments = |name: &dyn Fn(&str) -> String| {
            let inputs = self.list_inputs(id, self.start_of(id), |index, _| code![name(&fields[index])]);
            comma_separated([inputs.into_arguments(), own_arguments.clone()])
        };
        self.latest_values(id)
            .with("newer_arguments", arguments(&|field| format!("AslNewer.{field}")))
            .with("member_arguments", arguments(&|field| names::latest_member(&self.stems[id], field)))
            .with("copied_arguments", arguments(&names::local_for_field))
            .flag("keeps_changes", matches!(self.plan.lambdas[id].form, Form::Latest { keeps_changes: true }))
    }

    fn latest_values(&self, id: LambdaId) -> Values {
        let stem = &self.stems[id];
        let mut captures = Vec::new();
        for (input, field) in self.inputs(id).iter().zip(self.field_names(id)) {
            let capture = Values::under(self.branches_of(input, self.start_of(id)).unwrap_or_default())
                .with("type", &self.held_type(input))
                .with("member", names::latest_member(stem, &field))
                .with("copy", names::local_for_field(&field))
                .with("field", field);
            captures.push(capture);
        }
        let is_once = self.function.scopes.lambdas[id].syntax.is_once();
        Values::default()
            .with("class", names::closure_class(stem))
            .with("pending", is_once.then(|| names::latest_member(stem, "AslPending")))
            .with("newer", names::latest_member(stem, "AslNewer"))
            .with("running", names::latest_member(stem, "AslRunning"))
            .list("captures", captures)
    }
}
