//! Keeping a closure alive, and letting it go.
//!
//! Each closure class has a list of its own. Releasing a closure leaves a hole in it. When the list has doubled, the next
//! closure to come sweeps it of holes and of those that cannot be called again. So both take amortised constant time.

use super::closure::{Closure, Ending, INVOKE, RELEASE};
use crate::analysis::unreal::Keeper;
use crate::lower::appendix::Block;

pub(super) const KEEP: &str = "AslKeep";
pub(super) const SOURCE: &str = "AslSource";

/// The list is swept once it has this many more than twice what the last sweep left.
const SLACK: usize = 4;

impl Closure<'_> {
    /// It tells whether the event of a source is bound, or whether its delegate holds a closure. It stands beside the
    /// sibling, as they may be private.
    pub fn holds_function(&self) -> String {
        format!("AslHolds_{}", self.stem)
    }

    fn can_end(&self) -> bool {
        self.ending != Ending::Unknown || (self.named_owner.is_some() && self.keeper != Keeper::Custom)
    }

    pub fn can_be_released(&self) -> bool {
        self.is_once || self.has_handle
    }

    pub fn has_list(&self) -> bool {
        match self.keeper {
            Keeper::Nobody => false,
            Keeper::Custom => self.can_end(),
            Keeper::Owner | Keeper::World => true,
        }
    }

    /// Whether each binding calls the method that keeps it.
    pub fn is_kept_when_bound(&self) -> bool {
        self.has_list() || self.source.is_some()
    }

    /// The members of whatever has the list. A team's system does the keeping, and then the list is weak.
    pub fn list_members(&self, class: &str) -> Vec<String> {
        let element = if self.keeper == Keeper::Custom { format!("TWeakObjectPtr<{class}>") } else { class.to_owned() };
        let mut members = vec![format!("TArray<{element}> AslKept_{};", self.stem)];
        members.extend(self.is_swept().then(|| format!("int AslLimit_{} = {SLACK};", self.stem)));
        members
    }

    fn is_swept(&self) -> bool {
        self.has_list() && (self.can_end() || self.can_be_released())
    }

    pub fn write_keeping_fields(&self, out: &mut Block<'_>) {
        if let Some(class) = &self.source {
            out.line(format!("TWeakObjectPtr<{class}> {SOURCE};"));
        }
        if self.ending == Ending::Event {
            out.line("bool bAslWasFirst = false;");
        }
        if self.can_be_released() {
            out.line("bool bAslReleased = false;");
        }
        match self.keeper {
            Keeper::Custom if self.can_be_released() || self.can_end() => out.line("bool bAslLetGo = false;"),
            Keeper::Owner | Keeper::World => out.line("int AslPlace = -1;"),
            _ => {}
        }
    }

    /// Letting a closure go only stops keeping it. Releasing one also stops its body from running.
    pub fn write_keeping_methods(&self, out: &mut Block<'_>) {
        if self.can_be_released() {
            out.line("");
            out.open(format!("void {RELEASE}() __generated"));
            out.line("bAslReleased = true;");
            if self.keeper != Keeper::Nobody {
                out.line("AslLetGo();");
            }
            out.close();
        }
        if self.keeper == Keeper::Nobody || !(self.can_be_released() || self.can_end()) {
            return;
        }
        out.line("");
        out.open("void AslLetGo() __generated");
        match &self.settings.release {
            Some(release) if self.keeper == Keeper::Custom => {
                let owner = if self.named_owner.is_some() { "AslNamedOwner.Get()" } else { "AslOwner" };
                out.when("bAslLetGo", "return;");
                out.line("bAslLetGo = true;");
                out.when(format!("::IsValid({owner})"), format!("{};", self.template(release, owner)));
            }
            _ => {
                let list = format!("AslOwner.AslKept_{}", self.stem);
                let is_there =
                    format!("::IsValid(AslOwner) && {list}.IsValidIndex(AslPlace) && {list}[AslPlace] == this");
                out.when(is_there, format!("{list}[AslPlace] = nullptr;"));
                out.line("AslPlace = -1;");
            }
        }
        out.close();
    }

    /// It runs just before the closure is bound, so that no sweep can come between.
    pub fn write_keep_method(&self, out: &mut Block<'_>) {
        let (class, is_custom) = (self.class(), self.keeper == Keeper::Custom);
        let source = self.source.as_ref().map_or(String::new(), |class| format!("{class} AslHolder"));
        out.line("");
        out.open(format!("{class} {KEEP}({source}) __generated"));
        if self.source.is_some() {
            out.line(format!("{SOURCE} = AslHolder;"));
        }
        if self.has_list() {
            match (self.owner, &self.world) {
                (Some(owner), _) => out.line(format!("{owner} AslKeeper = {};", self.owner_object())),
                (_, Some(world)) if is_custom => out.line(format!("{world} AslKeeper = {world}::Get();")),
                (_, world) => out.line(format!("{} AslKeeper = AslOwner;", world.as_deref().unwrap_or_default())),
            }
            let mut needless = vec!["AslKeeper == nullptr"];
            needless.extend((!is_custom).then_some("AslPlace >= 0"));
            needless.extend(self.can_be_released().then_some("bAslReleased"));
            out.when(needless.join(" || "), "return this;");
            if self.ending == Ending::Event {
                out.line(format!("bAslWasFirst = ::IsValid(AslHolder) && !{};", self.holds("AslHolder", "this")));
            }
            if self.is_swept() {
                self.write_sweep(out);
            }
            out.line(format!("{class} AslClosure = this;"));
            self.write_addition(out, "AslClosure");
        }
        out.line("return this;");
        out.close();
    }

    fn list(&self) -> String {
        format!("AslKeeper.AslKept_{}", self.stem)
    }

    fn holds(&self, source: &str, closure: &str) -> String {
        let receiver = if self.owner.is_some() { "AslKeeper." } else { "" };
        format!("{receiver}{}({source}, {closure})", self.holds_function())
    }

    fn write_addition(&self, out: &mut Block<'_>, closure: &str) {
        if self.keeper == Keeper::Custom {
            return out.line(format!("{}.Add(TWeakObjectPtr<{}>({closure}));", self.list(), self.class()));
        }
        out.line(format!("{closure}.AslPlace = {}.Num();", self.list()));
        out.line(format!("{}.Add({closure});", self.list()));
    }

    /// It goes from the newest to the oldest: a closure that found its event empty outdates the older ones there.
    fn write_sweep(&self, out: &mut Block<'_>) {
        let (class, list, limit) = (self.class(), self.list(), format!("AslKeeper.AslLimit_{}", self.stem));
        let is_custom = self.keeper == Keeper::Custom;
        let mut endings = Vec::new();
        if self.named_owner.is_some() {
            endings.push("!::IsValid(AslOld.AslNamedOwner.Get())".to_owned());
        }
        let is_unbound = format!("!::IsValid(AslOldSource) || !{}", self.holds("AslOldSource", "AslOld"));
        match self.ending {
            Ending::Unknown => {}
            Ending::Event => endings.extend([is_unbound, "AslEmptied.Contains(AslOldSource)".to_owned()]),
            Ending::Delegate => endings.push(is_unbound),
            Ending::Timer => endings.push(format!("!::System::TimerExists(AslOld, \"{}\")", INVOKE)),
            Ending::Call => endings = vec!["true".to_owned()],
        }

        out.open(format!("if ({list}.Num() >= {limit})"));
        out.line(format!("TArray<{class}> AslLive;"));
        if self.ending == Ending::Event {
            out.line("TMap<UObject, bool> AslEmptied;");
        }
        out.open(format!("for (int AslIndex = {list}.Num() - 1; AslIndex >= 0; --AslIndex)"));
        out.line(format!("{class} AslOld = {list}[AslIndex]{};", if is_custom { ".Get()" } else { "" }));
        out.when(if is_custom { "AslOld == nullptr || AslOld.bAslLetGo" } else { "AslOld == nullptr" }, "continue;");
        if let (Some(source), Ending::Event | Ending::Delegate) = (&self.source, self.ending) {
            out.line(format!("{source} AslOldSource = AslOld.{SOURCE}.Get();"));
        }
        if !endings.is_empty() {
            out.when(endings.join(" || "), "AslOld.AslLetGo();");
            out.line("else");
        }
        out.line(format!("{}AslLive.Add(AslOld);", if endings.is_empty() { "" } else { "    " }));
        if self.ending == Ending::Event {
            out.when("AslOld.bAslWasFirst && AslOldSource != nullptr", "AslEmptied.Add(AslOldSource, true);");
        }
        out.close();
        out.line(format!("{list}.Reset();"));
        out.open("for (int AslIndex = AslLive.Num() - 1; AslIndex >= 0; --AslIndex)");
        self.write_addition(out, "AslLive[AslIndex]");
        out.close();
        out.line(format!("{limit} = 2 * AslLive.Num() + {SLACK};"));
        out.close();
    }
}
