//! An algorithm against a loop that is written by hand. The lambda compares each element with `Pivot`, which is an
//! alias of one of them. The loop compares with a copy, as the lambda must see the same value on every call.
//!
//! ```angelscript
//! void f7(TArray<FBag>& Items, FBag Pivot)
//! {
//!     Show(Items.RemoveAll([&](auto Item) { return Item.Count == Pivot.Count; }));
//! }
//! ```

use super::Case;
use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    Test,
    Key,
    Order,
}

/// In `by_hand`, `@Each` loops over `Items` and `@Test` and `@Key` are what the lambda gives for `Items[Index]`.
/// In `call`, `@ShowFound` prints the handle or the optional `Found`.
struct Algorithm {
    name: &'static str,
    gives: Gives,
    call: &'static str,
    by_hand: &'static str,
}

const SHOW: &str = "Show(@Call);";
const SHOW_FOUND: &str = "auto Found = @Call; @ShowFound";
const REMOVE: &str = "TArray<@Type> Kept; @Each { Calls += 1; if (!(@Test)) { Kept.Add(Items[Index]); } } \
    Show(Items.Num() - Kept.Num()); Items = Kept;";
const SORT: &str = "TArray<int> Keys; @Each { Calls += 1; Keys.Add(@Key); } \
    @Each { for (int At = Index; At > 0 && Keys[At] < Keys[At - 1]; --At) { \
    Keys.Swap(At, At - 1); Items.Swap(At, At - 1); } }";

const ALGORITHMS: &[Algorithm] = &[
    Algorithm {
        name: "ContainsByPredicate",
        gives: Gives::Test,
        call: SHOW,
        by_hand: "bool bFound = false; @Each { Calls += 1; if (@Test) { bFound = true; break; } } Show(bFound);",
    },
    Algorithm {
        name: "AllOf",
        gives: Gives::Test,
        call: SHOW,
        by_hand: "bool bAll = true; @Each { Calls += 1; if (!(@Test)) { bAll = false; break; } } Show(bAll);",
    },
    Algorithm {
        name: "CountIf",
        gives: Gives::Test,
        call: SHOW,
        by_hand: "int Found = 0; @Each { Calls += 1; if (@Test) { Found += 1; } } Show(Found);",
    },
    Algorithm {
        name: "IndexOfByPredicate",
        gives: Gives::Test,
        call: SHOW,
        by_hand: "int Found = -1; @Each { Calls += 1; if (@Test) { Found = Index; break; } } Show(Found);",
    },
    Algorithm {
        name: "FindLastByPredicate",
        gives: Gives::Test,
        call: SHOW,
        by_hand: "int Index = Items.Num() - 1; for (; Index >= 0; --Index) { Calls += 1; if (@Test) { break; } } Show(Index);",
    },
    Algorithm {
        name: "FindByPredicate",
        gives: Gives::Test,
        call: SHOW_FOUND,
        by_hand: "@Each { Calls += 1; if (@Test) { Show(Items[Index]); break; } }",
    },
    Algorithm {
        name: "MinElementBy",
        gives: Gives::Key,
        call: SHOW_FOUND,
        by_hand: "int Found = 0; int Best = 1000; \
            @Each { Calls += 1; if (@Key < Best) { Best = @Key; Found = Index; } } Show(Items[Found]);",
    },
    Algorithm {
        name: "MaxElementBy",
        gives: Gives::Key,
        call: SHOW_FOUND,
        by_hand: "int Found = 0; int Best = -1; @Each { Calls += 1; if (@Key > Best) { Best = @Key; Found = Index; } } \
            Show(Items[Found]);",
    },
    Algorithm {
        name: "FilterByPredicate",
        gives: Gives::Test,
        call: SHOW,
        by_hand: "@Each { Calls += 1; if (@Test) { Show(Items[Index]); } }",
    },
    Algorithm { name: "Transform", gives: Gives::Key, call: SHOW, by_hand: "@Each { Calls += 1; Show(@Key); }" },
    Algorithm { name: "RemoveAll", gives: Gives::Test, call: SHOW, by_hand: REMOVE },
    Algorithm { name: "RemoveAllSwap", gives: Gives::Test, call: SHOW, by_hand: REMOVE },
    Algorithm { name: "Sort", gives: Gives::Order, call: "@Call;", by_hand: SORT },
    Algorithm { name: "StableSort", gives: Gives::Order, call: "@Call;", by_hand: SORT },
    Algorithm { name: "SortBy", gives: Gives::Key, call: "@Call;", by_hand: SORT },
];

/// Each type of element, how to make one from the number `$`, and how to get the number back from `$`.
pub const ELEMENTS: [(&str, &str, &str); 4] = [
    ("int", "$", "$"),
    ("FBag", "MakeBag($)", "$.Count"),
    ("FString", "MakeText($)", "$.Len()"),
    ("UPart", "MakePart($)", "$.Count"),
];

fn numbers(random: &mut Random) -> Vec<String> {
    (0..1 + random.below(8)).map(|_| (1 + random.below(4)).to_string()).collect()
}

pub fn unreal_case(seed: u64, random: &mut Random) -> Case {
    // Those that move elements while they call the lambda are the ones that an alias can upset.
    let must_remove = random.one_in(3);
    let algorithms: Vec<_> =
        ALGORITHMS.iter().filter(|algorithm| !must_remove || algorithm.by_hand == REMOVE).collect();
    let algorithm = random.pick(&algorithms).unwrap();
    let (ty, make, number) = random.pick(&ELEMENTS).unwrap();
    let operator = random.pick(&["==", "!=", "<", ">="]).unwrap();
    let number_of = |element: &str| number.replace('$', element);
    let test = |element: &str, pivot: &str| format!("{} {operator} {}", number_of(element), number_of(pivot));
    let key = |element: &str, pivot: &str| format!("Distance({}, {})", number_of(element), number_of(pivot));

    let captures = random.pick(&["&", "&", "=, &Calls", "Pivot, &Calls", "&Pivot, &Calls"]).unwrap();
    let is_callable = random.one_in(4);
    let parameter = if is_callable || random.one_in(2) { ty } else { "auto" };
    let (parameters, result) = match algorithm.gives {
        Gives::Test => (format!("{parameter} Item"), test("Item", "Pivot")),
        Gives::Key => (format!("{parameter} Item"), key("Item", "Pivot")),
        Gives::Order => (
            format!("{parameter} Left, {parameter} Right"),
            format!("{} < {}", key("Left", "Pivot"), key("Right", "Pivot")),
        ),
    };
    let lambda = format!("[{captures}]({parameters}) {{ Calls += 1; return {result}; }}");
    let (definition, argument) =
        if is_callable { (format!("auto Judge = {lambda};"), "Judge") } else { (String::new(), lambda.as_str()) };
    let show_found = match ty {
        "UPart" => "if (Found != nullptr) { Show(Found); }",
        _ => "if (Found.IsSet()) { Show(Found.GetValue()); }",
    };
    let call = algorithm
        .call
        .replace("@Call", &format!("Items.{}({argument})", algorithm.name))
        .replace("@ShowFound", show_found);
    let by_hand = algorithm
        .by_hand
        .replace("@Each", "for (int Index = 0; Index < Items.Num(); ++Index)")
        .replace("@Type", ty)
        .replace("@Test", &test("Items[Index]", "Fixed"))
        .replace("@Key", &key("Items[Index]", "Fixed"));

    // The manual does not say how often a sort compares, or in what order `RemoveAllSwap` leaves the elements.
    let show_calls = if algorithm.gives == Gives::Order { "" } else { "Show(Calls);" };
    let show_items = if algorithm.name == "RemoveAllSwap" {
        format!("int Sum = 0; for (auto Rest : Items) {{ Sum += 1 << (4 * {}); }} Show(Sum);", number_of("Rest"))
    } else {
        "Show(Items);".to_owned()
    };

    let numbers = numbers(random);
    let at = random.below(numbers.len());
    let filling: String = numbers.iter().map(|number| format!("Items.Add({}); ", make.replace('$', number))).collect();
    let pivot = if random.one_in(3) && ty != "UPart" { format!("const {ty}& Pivot") } else { format!("{ty} Pivot") };
    let is_member = random.one_in(2);
    let function = |statements: &str| {
        let body = format!("int Calls = 0; {statements} {show_calls} {show_items}");
        if is_member {
            format!(
                "class A_f{seed} : AActor {{ TArray<{ty}> Items; void f{seed}({pivot}) {{ {body} }} \
                 void Start() {{ {filling} f{seed}(Items[{at}]); }} }} \
                 void Test_f{seed}(FUnitTest& T) {{ SpawnActor(A_f{seed}).Start(); }}"
            )
        } else {
            format!(
                "void f{seed}(TArray<{ty}>& Items, {pivot}) {{ {body} }} \
                 void Test_f{seed}(FUnitTest& T) {{ TArray<{ty}> Items; {filling} f{seed}(Items, Items[{at}]); }}"
            )
        }
    };
    Case {
        seed,
        about: format!("algorithm | {} | {pivot} | [{captures}]", algorithm.name),
        direct: function(&format!("{ty} Fixed = Pivot; {by_hand}")),
        wrapped: function(&format!("{definition} {call}")),
    }
}

/// Plain AngelScript has only the array's own `sort`.
pub fn plain_case(seed: u64, random: &mut Random) -> Case {
    let numbers = numbers(random);
    let at = random.below(numbers.len());
    let (pivot, captures) =
        random.pick(&[("int", "&"), ("int", "="), ("int", "&pivot"), ("const int&in", "pivot")]).unwrap();
    let function = |statements: &str| {
        format!(
            "void f{seed}(array<int>& items, {pivot} pivot) {{ {statements} show(items); }} \
             void test_f{seed}() {{ array<int> items = {{{}}}; f{seed}(items, items[{at}]); }}",
            numbers.join(", ")
        )
    };
    let by_hand = "int fixed = pivot; for (uint i = 0; i < items.length(); ++i) { \
        for (uint j = i; j > 0 && distance(items[j], fixed) < distance(items[j - 1], fixed); --j) { \
        int moved = items[j]; items[j] = items[j - 1]; items[j - 1] = moved; } }";
    Case {
        seed,
        about: format!("algorithm | sort | {pivot} pivot | [{captures}]"),
        direct: function(by_hand),
        wrapped: function(&format!(
            "items.sort([{captures}](auto a, auto b) {{ return distance(a, pivot) < distance(b, pivot); }});"
        )),
    }
}
