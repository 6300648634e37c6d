//! A `latest` lambda, whose captures are members of `this`.

use super::lowering::Lowering;
use crate::analysis::scopes::LambdaId;
use crate::lower::appendix::Block;
use crate::lower::creation::{self, Slot};
use crate::lower::plan::{Piece, under};

impl Lowering<'_, '_, '_> {
    /// What the name of each member starts with.
    pub(super) fn member_prefix(&self, id: LambdaId) -> String {
        format!("AslLatest_{}_", self.stems[id])
    }

    /// The member that says whether a `once` lambda may still run.
    pub(super) fn pending_flag(&self, id: LambdaId) -> Option<String> {
        self.function.scopes.lambdas[id].syntax.is_once().then(|| format!("bAslPending_{}", self.stems[id]))
    }

    /// Generates the members and what fills them. Returns the expression that does so, whose value is `this`.
    pub(super) fn store_latest(&mut self, id: LambdaId) -> Vec<Piece> {
        let (place, origin) = (&self.function.place, self.function.scopes.lambdas[id].syntax.node.start());
        let (owner, stem) = (place.class.map_or("", |class| class.name), self.stems[id].clone());
        let (slots, flag) = (self.state(id, &self.member_prefix(id), &[]).1, self.pending_flag(id));
        let (factory, setter) = (format!("AslMake_{stem}"), |index: usize| format!("AslWith{index}_{stem}"));
        let (together, staged) = creation::stages(&slots);

        let access = self.shared.access_name(place);
        for Slot { ty, field, branches, .. } in &slots {
            self.beside[id].extend(under(branches, [Piece::Wrap(0), format!("access:{access} {ty} {field};").into()]));
        }
        self.beside[id].extend(
            flag.iter().flat_map(|flag| [Piece::Wrap(0), format!("access:{access} bool {flag} = false;").into()]),
        );
        self.shared.befriend(place, staged.iter().map(|&index| setter(index)).chain([factory.clone()]));

        Block::append(&mut self.plan.appendix, origin, self.file.conditions.at(origin), place.namespace, |out| {
            let parameters = together.iter().map(|&index| format!(", {} AslValue{index}", slots[index].ty));
            out.open(format!("{owner} {factory}({owner} AslOwner{}) __generated", parameters.collect::<String>()));
            together.iter().for_each(|&index| out.line(format!("AslOwner.{} = AslValue{index};", slots[index].field)));
            flag.iter().for_each(|flag| out.line(format!("AslOwner.{flag} = true;")));
            out.line("return AslOwner;");
            out.close();
            for &index in &staged {
                out.line("");
                out.under(&slots[index].branches, |out| {
                    out.open(format!(
                        "{owner} {}({} AslValue, {owner} AslOwner) __generated",
                        setter(index),
                        slots[index].ty
                    ));
                    out.line(format!("AslOwner.{} = AslValue;", slots[index].field));
                    out.line("return AslOwner;");
                    out.close();
                });
                out.line("");
            }
        });
        creation::expression(&factory, setter, vec![self.mutable_this()], &slots)
    }
}
