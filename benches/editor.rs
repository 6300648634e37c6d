//! A keystroke with fresh diagnostics, as a ratio to opening the file. docs/performance.md has the method.

#[path = "support/generated.rs"]
mod generated;

use std::hint::black_box;
use std::time::{Duration, Instant};

use asl::ide::Document;
use asl::{Options, Project};

/// The row for which the class's last brace is taken away, until the typing is done.
const IN_OPEN_CLASS: &str = "in a class that lacks its `}`";

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn main() {
    let (text, project) = (generated::script(0, 206, 50), Project::default());
    let open = || {
        let start = Instant::now();
        let document = Document::new("Thing.as", text.as_str(), Options::default());
        assert_eq!(document.diagnostics(&project), []);
        (start.elapsed(), document)
    };
    println!("{} lines, {} lambdas", text.lines().count(), open().1.lambdas(&project).len());

    let in_body = text.match_indices("Total += Amount").nth(25).unwrap().0;
    let in_other_function = text.rfind("Total = Math").unwrap();
    let between_members = text.find("private float").unwrap();
    let between_methods = text.match_indices("// Moves along").nth(25).unwrap().0;
    let before_class = text.find("UCLASS").unwrap();
    let statement = "Total -= Math::Min(Amount, Count);\n\t\t\t";
    let typing = [
        ("a statement in a lambda's body", in_body, statement),
        (
            "a new lambda",
            in_other_function,
            "OnChanged.AddLambda([Scale](AActor A, float B) { Total = Scale; });\n\t\t",
        ),
        ("a new member", between_members, "int Other = 0;\n\t"),
        ("a new method", between_methods, "UFUNCTION()\n\tvoid Reset(float To) { Total = To; }\n\n\t"),
        ("a new global function", before_class, "float Twice(float Value) { return Value * 2; }\n\n"),
        (IN_OPEN_CLASS, in_body, statement),
    ];
    for (name, at, typed) in typing {
        let cut_off = if name == IN_OPEN_CLASS { "}\n" } else { "" };
        let (mut opening, mut keystrokes) = (Vec::new(), Vec::new());
        for _ in 0..15 {
            let (time, mut document) = open();
            opening.push(time);
            if !cut_off.is_empty() {
                document.edit(text.len() - cut_off.len()..text.len(), "").unwrap();
                black_box(document.diagnostics(&project));
            }
            // As in an editor, a bracket comes with its partner, and typing the partner steps over it.
            for (index, key) in typed.char_indices().filter(|(_, key)| !")]}".contains(*key)) {
                let partner = "([{".find(key).map_or("", |kind| &")]}"[kind..=kind]);
                let start = Instant::now();
                document.edit(at + index..at + index, &format!("{key}{partner}")).unwrap();
                black_box(document.diagnostics(&project));
                keystrokes.push(start.elapsed());
            }
            let end = document.text().len();
            document.edit(end..end, cut_off).unwrap();
            assert_eq!((&document.text()[at..at + typed.len()], document.diagnostics(&project)), (typed, Vec::new()));
        }
        let mean = keystrokes.iter().sum::<Duration>() / keystrokes.len() as u32;
        let (keystroke, opening) = (median(keystrokes), median(opening));
        let ratio = |time: Duration| time.as_secs_f64() / opening.as_secs_f64();
        println!(
            "{name:<32} {keystroke:>9.2?} / {opening:>8.2?} = {:.3}, mean {:.3}  (at most 0.2)",
            ratio(keystroke),
            ratio(mean)
        );
    }
}
