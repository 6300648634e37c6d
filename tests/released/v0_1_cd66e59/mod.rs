//! Commit cd66e59, which was also released as 0.1.0. Only what it adds to `v0_1` is pinned here.

mod codes;
mod command;
mod declarations;
mod editors;
mod hook;
mod language;
mod mirror;
mod rust;

use crate::sandbox::Sandbox;
use crate::stored;

/// Script declares all that this uses, so its verdict cannot depend on what is known of the engine.
const SOUND: &str = "\
event void FOnHit(int Damage);
class AGate : AActor
{
\tFOnHit OnHit;
\tint Total;
\tvoid Watch(int Weight) { OnHit.AddLambda([Weight](int Damage) { Total += Damage * Weight; }); }
}
";

/// Has the error ASL003, with a safe fix.
fn uncaptured() -> String {
    SOUND.replace("[Weight]", "[]")
}

/// Has the warning ASL101.
fn unused() -> String {
    SOUND.replace(" * Weight", "")
}

fn copy_of(project: &str) -> Sandbox {
    stored::copy_of("v0_1_cd66e59", project)
}
