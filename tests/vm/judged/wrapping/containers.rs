//! An algorithm of a set or a map against a range-for, and the variable of a loop over a map with and without a lambda.
//!
//! ```angelscript
//! Show(Items.CountIf([&](auto Item) { Calls += 1; return Item.Value.Count < Pivot; }));
//! ```

use super::Case;
use super::algorithms::ELEMENTS;
use crate::random::Random;

/// Each is a call, and the same by hand. `@Each` loops over `Items`, `@Test` and `@Number` are about `Item`, and `@Keep`
/// adds it to `Kept`.
const FORMS: [(&str, &str); 12] = [
    ("Show(Items.ContainsByPredicate(@Predicate));", ANY_OF),
    ("Show(Items.AnyOf(@Predicate));", ANY_OF),
    ("Show(!Items.NoneOf(@Predicate));", ANY_OF),
    (
        "Show(Items.AllOf(@Predicate));",
        "bool bAll = true; @Each { Calls += 1; if (!(@Test)) { bAll = false; break; } } Show(bAll);",
    ),
    (
        "Show(Items.CountIf(@Predicate));",
        "int Found = 0; @Each { Calls += 1; if (@Test) { Found += 1; } } Show(Found);",
    ),
    (
        "Items = Items.FilterByPredicate(@Predicate);",
        "@Container Kept; @Each { Calls += 1; if (@Test) { @Keep } } Items = Kept;",
    ),
    (
        "Show(Items.RemoveAll(@Predicate));",
        "@Container Kept; @Each { Calls += 1; if (!(@Test)) { @Keep } } Show(Items.Num() - Kept.Num()); Items = Kept;",
    ),
    ("Show(Items.Transform(@Head { Calls += 1; return @Number + Pivot; }));", VISIT),
    ("Items.ForEach(@Head { Calls += 1; Show(@Number + Pivot); });", VISIT),
    ("@Each { [&] { Calls += 1; Show(@Number + Pivot); }(); }", VISIT),
    ("@Each { [=, &Calls] { Calls += 1; Show(@Number + Pivot); }(); }", VISIT),
    ("@Each { auto Visit = [&, Item]() once { [&] { Calls += 1; Show(@Number + Pivot); }(); }; Visit(); }", VISIT),
];

const ANY_OF: &str = "bool bFound = false; @Each { Calls += 1; if (@Test) { bFound = true; break; } } Show(bFound);";
const VISIT: &str = "@Each { Calls += 1; Show(@Number + Pivot); }";

pub fn case(seed: u64, random: &mut Random) -> Case {
    let (with_lambda, by_hand) = random.pick(&FORMS).unwrap();
    let is_map = random.one_in(2);
    // The engine cannot hash a script's struct.
    let elements: Vec<_> = ELEMENTS.into_iter().filter(|&(ty, ..)| is_map || ty != "FBag").collect();
    let (ty, make, number) = random.pick(&elements).unwrap();
    let (container, value, keep) = match is_map {
        true => (format!("TMap<int, {ty}>"), "Item.Value", "Kept.Add(Item.Key, Item.Value);"),
        false => (format!("TSet<{ty}>"), "Item", "Kept.Add(Item);"),
    };
    let number = number.replace('$', value);
    let test = format!("{number} {} Pivot", random.pick(&["==", "!=", "<", ">="]).unwrap());
    let captures = random.pick(&["&", "=, &Calls", "Pivot, &Calls"]).unwrap();
    let parameter = random.pick(&["auto", "const auto&", if is_map { "auto" } else { ty }]).unwrap();

    let mut filling = String::new();
    for key in 0..random.below(6) {
        let key = if is_map { format!("{key}, ") } else { String::new() };
        filling += &format!("Items.Add({key}{}); ", make.replace('$', &(1 + random.below(4)).to_string()));
    }
    let pivot = 1 + random.below(4);
    let is_const = !by_hand.contains("Items = Kept") && random.one_in(2);
    let is_member = random.one_in(2);
    let function = |statements: &str| {
        let body = format!("int Calls = 0; {statements} Show(Calls); @Each {{ Show(@Number); }}")
            .replace("@Predicate", "@Head { Calls += 1; return @Test; }")
            .replace("@Head", &format!("[{captures}]({parameter} Item)"))
            .replace("@Each", "for (auto Item : Items)")
            .replace("@Container", &container)
            .replace("@Keep", keep)
            .replace("@Test", &test)
            .replace("@Number", &number);
        let qualifier = if is_const { "const" } else { "" };
        if is_member {
            format!(
                "class A_f{seed} : AActor {{ {container} Items; void f{seed}(int Pivot) {qualifier} {{ {body} }} \
                 void Start() {{ {filling} f{seed}({pivot}); }} }} \
                 void Test_f{seed}(FUnitTest& T) {{ SpawnActor(A_f{seed}).Start(); }}"
            )
        } else {
            format!(
                "void f{seed}({qualifier} {container}& Items, int Pivot) {{ {body} }} \
                 void Test_f{seed}(FUnitTest& T) {{ {container} Items; {filling} f{seed}(Items, {pivot}); }}"
            )
        }
    };
    Case {
        seed,
        about: format!("container | {container} | {with_lambda}"),
        direct: function(by_hand),
        wrapped: function(with_lambda),
    }
}
