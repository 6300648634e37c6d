//! Release 0.1.0, as it was at commit 6663b29.

mod command;
pub mod lsp;
mod projects;

// Script declares all that these use, so that their verdicts cannot depend on what is known of the engine.

const SOUND: &str = "\
event void FOnHit(int Damage);
class AGate : AActor
{
\tFOnHit OnHit;
\tint Total;
\tvoid Watch(int Weight)
\t{
\t\tOnHit.AddLambda([Weight](int Damage) {
\t\t\tTotal += Damage * Weight;
\t\t});
\t\tTotal = 0;
\t}
}
";

const SOUND_PLAIN: &str = "\
funcdef int Step(int value);
Step@ adder(int amount)
{
\treturn [amount](int value) { return value + amount; };
}
";

/// Has the error ASL003, at 9:22.
fn uncaptured() -> String {
    SOUND.replace("[Weight]", "[]")
}

/// Has the warning ASL101, at 8:20.
fn unused() -> String {
    SOUND.replace(" * Weight", "")
}

/// A path as the command prints it on this system.
fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}
