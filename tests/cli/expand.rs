//! `asl expand` for one lambda.

use indoc::indoc;

use crate::sandbox::Sandbox;

const SHOP: &str = indoc! {"
    class UShop : UUserWidget
    {
        void Offer(FName Ware, TArray<int>& Prices)
        {
            OnBought.AddLambda([Ware] {
                Buy(Ware);
            });
            Prices.RemoveAll([](int Price) { return Price < 0; });
        }

        void Unrelated() { OnSold.AddLambda([] { Sell(); }); }
    }
"};

#[test]
fn a_line_shows_only_its_lambda() {
    let sandbox = Sandbox::with(&[("Shop.as", SHOP)]);
    let shown = sandbox.run(0, "expand Shop.as:5").stdout;
    insta::assert_snapshot!(shown);
    for same in ["expand Shop.as:6", "expand Shop.as --line 7"] {
        assert_eq!(sandbox.run(0, same).stdout, shown);
    }
    assert_eq!(sandbox.pipe(0, "expand - --stdin-path Shop.as --line 5", SHOP).stdout, shown);

    let algorithm = sandbox.run(0, "expand Shop.as:8").stdout;
    assert!(algorithm.contains("return Price < 0;") && algorithm.contains("AslItems.SetNum("), "{algorithm}");
    assert!(!algorithm.contains("Buy(") && !algorithm.contains("UCLASS") && !algorithm.contains("Sell"), "{algorithm}");
}

#[test]
fn a_line_with_no_lambda_is_an_error() {
    let sandbox = Sandbox::with(&[("Shop.as", SHOP)]);
    for line in [0, 3, 99] {
        let run = sandbox.run(2, &format!("expand Shop.as:{line}"));
        assert!(
            run.stderr.contains(&format!("no lambda on line {line} of `Shop.as`")) && run.stdout.is_empty(),
            "{run:?}"
        );
    }
    assert!(sandbox.run(2, "expand Shop.as:5 --line 5").stderr.contains("give the line once"));
}

#[test]
fn the_users_code_comes_first() {
    let shown = Sandbox::with(&[("Shop.as", SHOP)]).run(0, "expand Shop.as").stdout;
    assert!(shown.find("Sell();").unwrap() < shown.find("__generated").unwrap(), "{shown}");
    assert!(shown.find("Sell();").unwrap() < shown.find("AslKept").unwrap(), "{shown}");
}

#[test]
fn offsets_still_lead_to_the_source() {
    let result = asl::expand("Shop.as", SHOP.as_bytes(), &asl::Options::default(), &asl::Project::default());
    let output = std::str::from_utf8(result.output().unwrap()).unwrap();
    for text in ["Buy(", "Price < 0", "Unrelated", "Sell("] {
        let (in_source, in_output) = (SHOP.find(text).unwrap(), output.find(text).unwrap());
        assert_eq!(&output[result.output_offset(in_source)..][..text.len()], text);
        assert_eq!(result.source_offset(in_output), in_source, "{text}");
    }
}
