//! What lambdas cost on the VM: each algorithm, and a local call, against the same written by hand.
//!
//! By hand there are two versions. One calls a named method, and the other has the method's body in its loop.

#[path = "../tests/support/host.rs"]
mod host;
#[path = "../tests/support/native.rs"]
mod native;

use std::collections::BTreeMap;
use std::fmt::Write;

const ROUNDS: usize = 15;

/// In `by_hand`, `$(...)` is a call of the method. Its `body` has the parameters `A` and perhaps `B`, and uses `Limit`.
struct Case {
    name: &'static str,
    result: &'static str,
    body: &'static str,
    by_hand: String,
}

impl Case {
    /// The name of a case may start with that of a container other than an array, as in `Set_CountIf`.
    fn container(&self) -> (&'static str, &'static str) {
        match self.name.split_once('_') {
            Some(("Set", _)) => ("TSet<int>", "NumberSet"),
            Some(("Map", _)) => ("TMap<int, int>", "NumberMap"),
            _ => ("TArray<int>", "Numbers"),
        }
    }
}

const EACH: &str = "for (int I = 0, Length = Values.Num(); I < Length; ++I)";

fn merge_sort(is_less: &str) -> String {
    format!(
        "TArray<int> Merged = Values; int Count = Values.Num();
        for (int Width = 1; Width < Count; Width *= 2) {{
            for (int Start = 0; Start + Width < Count; Start += 2 * Width) {{
                int Left = Start, Middle = Start + Width, Right = Middle, End = Middle + Width;
                if (End > Count) End = Count;
                for (int I = Start; I < End; ++I) {{
                    if (Left == Middle || (Right != End && {is_less})) {{ Merged[I] = Values[Right]; ++Right; }}
                    else {{ Merged[I] = Values[Left]; ++Left; }}
                }}
            }}
            Values = Merged;
        }}"
    )
}

fn cases() -> Vec<Case> {
    let case = |name, result, body, by_hand: String| Case { name, result, body, by_hand };
    let search = |name, body| case(name, "bool", body, format!("{EACH} if ($(Values[I])) break;"));
    let best = |name, operator| {
        let by_hand = format!(
            "int Best = 0; int BestKey = $(Values[0]); {EACH} {{ int Key = $(Values[I]); if (Key {operator} BestKey) {{ Best = I; BestKey = Key; }} }}"
        );
        case(name, "int", "A % Limit", by_hand)
    };
    let (half, before) = ("A < Limit", "A + Limit < B + Limit");
    let remove_all =
        format!("int Kept = 0; {EACH} if (!$(Values[I])) {{ Values[Kept] = Values[I]; ++Kept; }} Values.SetNum(Kept);");
    let remove_all_swap = "for (int I = Values.Num() - 1; I >= 0; --I) if ($(Values[I])) Values.RemoveAtSwap(I);";
    vec![
        search("ContainsByPredicate", "A < -Limit"),
        case("AllOf", "bool", "A > -Limit", format!("{EACH} if (!$(Values[I])) break;")),
        case("CountIf", "bool", half, format!("int Count = 0; {EACH} if ($(Values[I])) ++Count;")),
        search("IndexOfByPredicate", "A < -Limit"),
        search("FindByPredicate", "A < -Limit"),
        search("AnyOf", "A < -Limit"),
        search("NoneOf", "A < -Limit"),
        case(
            "FindLastByPredicate",
            "bool",
            "A < -Limit",
            "for (int I = Values.Num() - 1; I >= 0; --I) if ($(Values[I])) break;".to_owned(),
        ),
        case("ForEach", "int", "A + Limit", format!("{EACH} $(Values[I]);")),
        best("MinElementBy", "<"),
        best("MaxElementBy", ">"),
        case(
            "FilterByPredicate",
            "bool",
            half,
            format!("TArray<int> Made; {EACH} if ($(Values[I])) Made.Add(Values[I]);"),
        ),
        case("Transform", "int", "A + Limit", format!("TArray<int> Made; {EACH} Made.Add($(Values[I]));")),
        case("RemoveAll", "bool", half, remove_all.clone()),
        case("RemoveAllSwap", "bool", half, remove_all_swap.to_owned()),
        case("RemoveAll_MayThrow", "bool", "A / Limit < 1", remove_all.clone()),
        case("RemoveAll_WithCall", "bool", "Same(A) < Limit", remove_all),
        case("RemoveAllSwap_WithCall", "bool", "Same(A) < Limit", remove_all_swap.to_owned()),
        case("Sort_WithCall", "bool", "Same(A) < B", merge_sort("$(Values[Right], Values[Left])")),
        case("Sort", "bool", before, merge_sort("$(Values[Right], Values[Left])")),
        case("StableSort", "bool", before, merge_sort("$(Values[Right], Values[Left])")),
        case("SortBy", "int", "A % Limit", merge_sort("$(Values[Right]) < $(Values[Left])")),
        case("Call", "int", "A + Limit", "int Sum = 0; for (int I = 0; I < 2000; ++I) Sum += $(I);".to_owned()),
    ]
}

/// `@` is the name of a number in a loop, and `@Entry` is what adds that to another container.
fn cases_of_sets_and_maps() -> Vec<Case> {
    let (never, half) = ("A < -Limit", "A < Limit");
    let forms = [
        (["Set_ContainsByPredicate", "Map_ContainsByPredicate"], "bool", never, "@Each { if ($(@)) break; }"),
        (["Set_AnyOf", "Map_AnyOf"], "bool", never, "@Each { if ($(@)) break; }"),
        (["Set_NoneOf", "Map_NoneOf"], "bool", never, "@Each { if ($(@)) break; }"),
        (["Set_AllOf", "Map_AllOf"], "bool", "A > -Limit", "@Each { if (!$(@)) break; }"),
        (["Set_CountIf", "Map_CountIf"], "bool", half, "int Count = 0; @Each { if ($(@)) ++Count; }"),
        (["Set_ForEach", "Map_ForEach"], "int", "A + Limit", "@Each { $(@); }"),
        (["Set_Transform", "Map_Transform"], "int", "A + Limit", "TArray<int> Made; @Each { Made.Add($(@)); }"),
        (
            ["Set_FilterByPredicate", "Map_FilterByPredicate"],
            "bool",
            "A % 64 == 0",
            "@Type Made; @Each { if ($(@)) Made.Add(@Entry); }",
        ),
        (
            ["Set_RemoveAll", "Map_RemoveAll"],
            "bool",
            "A % 64 == 0",
            "TArray<int> Gone; @Each { if ($(@)) Gone.Add(@); }\nfor (int Key : Gone) { Values.Remove(Key); }",
        ),
    ];
    let mut cases = Vec::new();
    for (names, result, body, by_hand) in forms {
        for (name, (number, entry)) in names.into_iter().zip([("Item", "Item"), ("Item.Key", "Item.Key, Item.Value")]) {
            let case = Case { name, result, body, by_hand: String::new() };
            let by_hand = by_hand.replace("@Each", "for (auto Item : Values)").replace("@Type", case.container().0);
            cases.push(Case { by_hand: by_hand.replace("@Entry", entry).replace('@', number), ..case });
        }
    }
    cases
}

fn all_cases() -> impl Iterator<Item = Case> {
    cases().into_iter().chain(cases_of_sets_and_maps())
}

/// Puts what `call` makes of its arguments in place of each `$(...)`.
fn with_calls(text: &str, call: impl Fn(&str) -> String) -> String {
    let mut parts = text.split("$(");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| {
        let (arguments, rest) = part.split_once(')').expect("each call is closed");
        done + &call(arguments) + rest
    })
}

fn script() -> String {
    let (mut methods, mut runs) = (String::new(), String::new());
    for case in all_cases() {
        let (ty, filled) = case.container();
        let Case { name, result, body, by_hand } = case;
        let parameters = if body.contains('B') { "int A, int B" } else { "int A" };
        let lambda = format!("[Limit]({parameters}) {{ return {body}; }}");
        let with_lambda = match name {
            "Call" => format!("auto Local = {lambda}; {}", with_calls(&by_hand, |own| format!("Local({own})"))),
            _ => match name.strip_prefix("Map_") {
                Some(name) => {
                    format!("Values.{name}([Limit](auto Item) {{ return {}; }});", body.replace('A', "Item.Key"))
                }
                None => format!(
                    "Values.{}({lambda});",
                    name.trim_start_matches("Set_").trim_end_matches("_WithCall").trim_end_matches("_MayThrow")
                ),
            },
        };
        let inline = |own: &str| {
            let (a, b) = own.split_once(", ").unwrap_or((own, ""));
            format!("({})", body.replace('B', b).replace('A', a))
        };
        let named = with_calls(&by_hand, |own| format!("{name}Body(Limit, {own})"));
        _ = writeln!(methods, "{result} {name}Body(int Limit, {parameters}) {{ return {body}; }}");
        for (version, statements) in
            [("lambda", with_lambda), ("named", named), ("inline", with_calls(&by_hand, inline))]
        {
            _ = writeln!(methods, "void {name}_{version}({ty}& Values, int Limit)\n{{\n{statements}\n}}");
            let repeats = if name.contains("Sort") { 2 } else { 20 };
            _ = writeln!(
                runs,
                "{{ float Time = 0; for (int I = 0; I < {repeats}; ++I) {{ {ty} Values = {filled}; float Start = __Seconds(); \
                 Bench.{name}_{version}(Values, 1000); Time += __Seconds() - Start; }} Log(f\"{name} {version} {{int(Time * 1e6)}}\"); }}"
            );
        }
    }
    format!(
        "class ABench : AActor {{\nint Same(int Value) {{ return Value; }}\n{methods}}}\nvoid Test_All(FUnitTest& T)\n{{\nauto Bench = SpawnActor(ABench);\nTArray<int> Numbers;\n\
         for (int I = 0; I < 2000; ++I) Numbers.Add((I * 7919) % 2003);\nTSet<int> NumberSet; TMap<int, int> NumberMap;\n\
         for (int Number : Numbers) {{ NumberSet.Add(Number); NumberMap.Add(Number, 1); }}\nfor (int Round = 0; Round < {ROUNDS}; ++Round)\n{{\n{runs}}}\n}}\n"
    )
}

fn main() {
    let source = script();
    let result = asl::rewrite("Bench.as", source.as_bytes(), &asl::Options::default(), &asl::Project::default());
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("Bench.as");
    std::fs::write(&path, result.output().unwrap_or_else(|| panic!("{:#?}", result.diagnostics()))).unwrap();
    let output = host::run(&host::host(), &[path], &[]);
    let report = native::text_of(&output);
    assert!(output.status.success(), "{report}");

    let mut times: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for (key, time) in report.lines().filter_map(|line| line.strip_prefix("log: ")?.rsplit_once(' ')) {
        times.entry(key).or_default().push(time.parse().unwrap());
    }
    println!("{:<24}{:>14}{:>14}", "", "÷ named", "÷ inline");
    for Case { name, .. } in all_cases() {
        let ratio = |version: &str| {
            let rounds = times[&*format!("{name} lambda")].iter().zip(&times[&*format!("{name} {version}")]);
            let mut ratios: Vec<_> = rounds.map(|(lambda, by_hand)| lambda / by_hand).collect();
            ratios.sort_by(f64::total_cmp);
            ratios[ROUNDS / 2]
        };
        println!("{name:<24}{:>14.2}{:>14.2}", ratio("named"), ratio("inline"));
    }
}
