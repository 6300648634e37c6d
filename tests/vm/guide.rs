//! The guide's recipes for lifetime run as they are printed, and leak nothing.

use std::fs;

use asl::{Options, Project};

use crate::host;
use crate::native::text_of;

/// Runs the script under a heading of the guide. `test` is the body of a test, and `support` is what the recipe lacks.
fn run(heading: &str, support: &str, test: &str) {
    let guide = include_str!("../../docs/guide.md").replace("\r\n", "\n");
    let (_, section) = guide.split_once(&format!("\n## {heading}\n")).unwrap();
    let recipe = section.split("```").nth(1).unwrap().strip_prefix("angelscript").unwrap();
    let live = "int Live() { System::CollectGarbage(); return Test::LiveObjects(); }";
    let source = format!("{recipe}\n{support}\n{live}\nvoid Test_Recipe(FUnitTest& T) {{ {test} }}");

    let result = asl::rewrite("Recipe.as", source.as_bytes(), &Options::default(), &Project::default());
    assert_eq!(result.diagnostics(), []);
    let scratch = tempfile::tempdir().unwrap();
    let script = scratch.path().join("Recipe.as");
    fs::write(&script, result.output().unwrap()).unwrap();
    assert_eq!(text_of(&host::run(&host::host(), &[script], &[])), "ok Test_Recipe\n");
}

#[test]
fn an_action_queue() {
    let test = "auto Boss = SpawnActor(ABoss);
        int Before = Live();
        for (int Frame = 0; Frame < 301; ++Frame) { Boss.Think(); System::CollectGarbage(); }
        T.AssertEquals(601, Boss.Dealt);
        T.AssertEquals(2, Live() - Before);";
    run("An action queue", "", test);
}

#[test]
fn an_undo_stack() {
    let test = "auto Easel = SpawnActor(AEasel);
        int Before = Live();
        for (int Colour = 1; Colour <= 1000; ++Colour) Easel.Paint(Colour);
        T.AssertEquals(50, Live() - Before);
        while (Easel.History.Num() > 0) Easel.Undo();
        T.AssertEquals(950, Easel.Colour);
        T.AssertEquals(0, Live() - Before);";
    run("An undo stack", "", test);
}

#[test]
fn a_promise() {
    let test = "auto Buyer = SpawnActor(ABuyer);
        auto Market = SpawnActor(AMarket);
        int Before = Live();
        for (int Count = 1; Count <= 100; ++Count) {
            Market.Quote = NewObject(Market, UPricePromise);
            Buyer.Order(Market.Quote, Count);
            System::CollectGarbage();
            if (Count <= 3) Market.Quote.Fulfil(10);
        }
        Market.Quote = nullptr;
        T.AssertEquals(60, Buyer.Spent);
        T.AssertEquals(0, Live() - Before);";
    run("A promise", "class AMarket : AActor { UPricePromise Quote; }", test);
}

#[test]
fn a_tween() {
    let test = "auto Lamp = SpawnActor(ALamp);
        int Before = Live();
        Lamp.FadeTo(8.0);
        T.AssertEquals(1, Live() - Before);
        Lamp.Advance(0.25);
        T.AssertEquals(2.0, Lamp.Brightness);
        Lamp.Advance(1.0);
        T.AssertEquals(8.0, Lamp.Brightness);
        T.AssertEquals(0, Live() - Before);";
    run("A tween", "", test);
}

#[test]
fn a_list_that_is_rebuilt() {
    let widgets = "event void FOnClicked();
        class UButton : UObject { FOnClicked OnClicked; bool bIsEnabled = true; void SetIsEnabled(bool bNew) { bIsEnabled = bNew; } }
        class UPanelWidget : UObject {
            TArray<UButton> Children;
            void AddChild(UButton Child) { Children.Add(Child); }
            void ClearChildren() { Children.Empty(); }
        }
        class UUserWidget : UObject { FName Bought; void Buy(FName Ware) { Bought = Ware; } }
        class AHud : AActor { UShopWidget Shop; }";
    let test = r#"auto Hud = SpawnActor(AHud);
        Hud.Shop = NewObject(Hud, UShopWidget);
        Hud.Shop.List = NewObject(Hud.Shop, UPanelWidget);
        TArray<FName> Wares;
        Wares.Add(n"Axe");
        Wares.Add(n"Bow");
        int Before = Live();
        for (int Round = 0; Round < 300; ++Round) { Hud.Shop.Refresh(Wares); System::CollectGarbage(); }
        T.AssertTrue(Live() - Before < 20);
        Hud.Shop.List.Children[1].OnClicked.Broadcast();
        T.AssertEquals(n"Bow", Hud.Shop.Bought);
        T.AssertFalse(Hud.Shop.List.Children[1].bIsEnabled);"#;
    run("A list that is rebuilt", widgets, test);
}
