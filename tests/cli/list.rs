//! `asl list`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const SHOP: &str = "event void FOnPaid();
class AShop : AActor
{
    FOnPaid OnPaid;
    void Open(int Price)
    {
        OnPaid.AddLambda([] { Ring(); });
        System::SetTimer([Price] { Ring(Price); }, 1.0, false);
        OnPaid.AddLambda([Price] { Ring(Price); });
    }
}";

const TILL: &str = "// Keeps a copy.\nvoid Keep(AShop Shop) { FOnPaid Copy = Shop.OnPaid; }";

#[test]
fn each_lambda_has_its_lifetime_and_the_place_that_is_the_reason() {
    let sandbox = Sandbox::with(&[("Shop.as", SHOP), ("Till.as", TILL)]);
    let rows: Value = serde_json::from_str(&sandbox.run(0, "list --format json").stdout).unwrap();
    let row = |line, column, allocates, lifetime, reason| json!({ "path": "Shop.as", "line": line, "column": column, "allocates": allocates, "lifetime": lifetime, "reason": reason });
    let expected = [
        row(7, 26, "no object", "none", "The lambda captures nothing, so it becomes a method of `this`."),
        row(8, 26, "a closure", "bounded", "The closure is freed when its timer has ended."),
        row(9, 26, "a closure", "owner", "The closure lives as long as `this`, because `Till.as:2` may copy `OnPaid`."),
    ];
    assert_eq!(rows, json!(expected));

    let run = sandbox.run(0, "list Shop.as");
    assert_eq!(
        run.stdout.lines().nth(1),
        Some("Shop.as:8:26: bounded: Creates a closure. The closure is freed when its timer has ended.")
    );
    assert!(run.stdout.ends_with("`OnPaid`.\n"));
    assert_eq!(run.stderr, "3 lambdas: 1 with no closure, 1 bounded, 1 kept as long as the owner.\n");
}

#[test]
fn a_script_with_errors_is_left_out_and_named() {
    let sandbox = Sandbox::with(&[("Shop.as", SHOP), ("Bad.as", "void F(int A) { Later(this, [] { Use(A); }); }")]);
    let run = sandbox.run(1, "list");
    assert_eq!(run.stdout.lines().count(), 3);
    assert!(
        run.stderr.contains("error[ASL003]") && run.stderr.ends_with("Skipped 1 script with errors.\n"),
        "{}",
        run.stderr
    );
}

#[test]
fn adding_owning_to_a_delegate_rewrites_its_script_and_those_with_its_lambdas() {
    let holder = "class AQueue : AActor { TArray<FStep> Steps; }";
    let binder =
        "class ABoss : AActor { void BeginPlay() { Queue.Steps.Add([Power = 1] { Hit(Power); }); } AQueue Queue; }";
    let sandbox =
        Sandbox::with(&[("In/Step.as", "delegate void FStep();"), ("In/Queue.as", holder), ("In/Boss.as", binder)]);
    sandbox.run(0, "rewrite In --out-dir Out --source-map");
    assert!(!sandbox.read("Out/Boss.as").contains("AslOwned"));

    sandbox.write("In/Step.as", "delegate void FStep() owning;");
    for _ in 0..2 {
        sandbox.run(0, "rewrite In --out-dir Out --source-map");
        assert!(sandbox.read("Out/Step.as").contains("struct FStep") && sandbox.path("Out/Step.as.map").exists());
        assert!(sandbox.read("Out/Boss.as").contains("AslOwned"));
        assert_eq!(sandbox.read("Out/Queue.as"), holder);
    }
    assert!(
        sandbox
            .run(0, "list In")
            .stdout
            .ends_with("bounded: Creates a closure. The closure is freed when no `FStep` holds it.\n")
    );
}
