//! A very small editor: it opens a script, types into it, and shows what it would show its user.
//!
//! Run it with `cargo run --example editor_client`.

use asl::ide::{Document, InvalidRange, Unit};
use asl::{Options, Project};

const SCRIPT: &str = "event void FOnHit(int Damage);

class ATarget : AActor
{
    FOnHit OnHit;
    int Health = 100;

    void Arm(int Armour)
    {
        OnHit.AddLambda();
    }
}
";

fn main() -> Result<(), InvalidRange> {
    let project = Project::default();
    let mut document = Document::new("Target.as", SCRIPT, Options::default());

    let between_brackets = SCRIPT.find("();").expect("the script has an empty call") + 1;
    let completion = document.completions(between_brackets, &project).remove(0);
    println!("completing: {}", completion.label);
    document.edit(completion.edit.range.clone(), &completion.edit.text)?;

    let cursor = completion.edit.range.start + completion.cursor;
    document.edit(cursor..cursor, "Health -= Damage - Armour;")?;

    for diagnostic in document.diagnostics(&project) {
        let point = document.point(diagnostic.range.start, Unit::Utf16);
        println!("line {}, column {}: {}", point.line + 1, point.column + 1, diagnostic.message);
        for edit in diagnostic.fix.iter().flat_map(|fix| fix.edits.iter().rev()) {
            document.edit(edit.range.clone(), &edit.text)?;
        }
    }
    println!("\n{}", document.text());
    println!("{}", document.hover(between_brackets, &project).map(|hover| hover.text).unwrap_or_default());
    Ok(())
}
