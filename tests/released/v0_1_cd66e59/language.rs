//! The forms of the language that the manual shows.

use crate::sandbox::Sandbox;

const FORMS: [(&str, &str); 3] = [
    ("unreal", include_str!("forms/Recipes.as")),
    ("unreal", include_str!("forms/Reference.as")),
    ("plain", include_str!("forms/plain.as")),
];

#[test]
fn each_form_is_rewritten_and_the_output_is_left_as_it_is() {
    for (target, source) in FORMS {
        let sandbox = Sandbox::with(&[("Script/Forms.as", source)]);
        sandbox.run(0, "parse Script");
        let call = format!("rewrite Script/Forms.as --target {target}");
        let output = sandbox.run(0, &call).stdout;
        assert_ne!(output, source);

        sandbox.write("Script/Forms.as", &output);
        assert_eq!(sandbox.run(0, &call).stdout, output);
    }
}

#[test]
fn code_outside_lambdas_keeps_its_line() {
    for (target, source) in FORMS {
        let sandbox = Sandbox::with(&[("Script/Forms.as", source)]);
        let output = sandbox.run(0, &format!("rewrite Script/Forms.as --target {target}")).stdout;
        let output: Vec<_> = output.lines().collect();
        let classes: Vec<_> = source.lines().enumerate().filter(|(_, line)| line.starts_with("class ")).collect();
        assert!(!classes.is_empty());
        for (index, line) in classes {
            assert!(output[index].contains(line), "line {} is now {}", index + 1, output[index]);
        }
    }
}

#[test]
fn the_encoding_and_line_ends_are_kept() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| [b"// J\xf6rg\r\n", text.as_bytes()].concat(),
    ];
    for encode in encodings {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("Gate.as", encode(&super::SOUND.replace('\n', "\r\n")));
        let output = sandbox.run(0, "rewrite Gate.as").bytes;
        assert!(output.starts_with(&encode("event void FOnHit(int Damage);\r\n")));
    }
}
