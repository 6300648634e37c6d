//! Random scripts that are valid for their target, in every encoding and with every kind of line end.

use asl::Target;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// A string that must reach the output unharmed, wherever it stands.
pub const ACCENTED_STRING: &str = "\"café\"";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16LittleEndian,
    Utf16BigEndian,
    Latin1,
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => marked.into(),
            Self::Utf16LittleEndian => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Latin1 => text.chars().map(|character| u8::try_from(character).unwrap_or(0x80)).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Script {
    pub target: Target,
    pub encoding: Encoding,
    pub text: String,
}

impl Script {
    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }
}

/// A script with at least one lambda.
pub fn with_lambdas() -> impl Strategy<Value = Script> {
    select(&[Target::Unreal, Target::Plain]).prop_flat_map(|target| {
        let declarations = (vec(declaration(target, false), 0..2), declaration(target, true), decoy_function());
        script(target, declarations.prop_map(|(before, holder, after)| before.concat() + &holder + &after))
    })
}

/// A script with only things that look like lambdas.
pub fn without_lambdas() -> impl Strategy<Value = Script> {
    script(Target::Unreal, vec(decoy_function(), 1..4).prop_map(|functions| functions.concat()))
}

fn script(target: Target, declarations: impl Strategy<Value = String>) -> impl Strategy<Value = Script> {
    use Encoding::*;
    let encoding = select(&[Utf8, Utf8WithMark, Utf16LittleEndian, Utf16BigEndian, Latin1]);
    let line_ends = select(vec![&["\n"][..], &["\r\n"], &["\n", "\r\n", "\r\n"]]);
    let prelude = match target {
        Target::Plain => "funcdef void Done();\nvoid Later(Done@ Then) {}\n",
        _ => "// Café\n",
    };
    (declarations, encoding, line_ends, any::<bool>()).prop_map(move |(declarations, encoding, ends, has_final_end)| {
        // Each `$` becomes a number of its own, so that no two declarations share a name.
        let numbered = declarations.split('$').enumerate().map(|(number, part)| match number {
            0 => part.to_owned(),
            _ => format!("{number}{part}"),
        });
        let whole = prelude.to_owned() + &numbered.collect::<String>();
        let mut text: String = whole.lines().zip(ends.iter().cycle()).flat_map(|(line, end)| [line, end]).collect();
        if !has_final_end {
            text.truncate(text.trim_end().len());
        }
        Script { target, encoding, text }
    })
}

fn declaration(target: Target, needs_lambda: bool) -> impl Strategy<Value = String> {
    let in_class = (any::<bool>(), function(target, needs_lambda), vec(function(target, false), 0..2));
    let class = in_class.prop_map(move |(is_private, first, others)| {
        let base = if target == Target::Unreal { " : AActor" } else { "" };
        let access = if is_private { "private " } else { "" };
        format!("class AGate${base}\n{{\n\tint Opened = 0;\n{access}{first}{}}}\n", others.concat())
    });
    let wrappers = select(&[("", ""), ("namespace Yard\n{\n", "}\n"), ("#if EDITOR\n", "#endif\n")]);
    (prop_oneof![class, function(target, needs_lambda)], wrappers)
        .prop_map(|(inner, (opening, closing))| format!("{opening}{inner}{closing}"))
}

fn function(target: Target, needs_lambda: bool) -> impl Strategy<Value = String> {
    let statements = || vec(statement(target), 0..2);
    let middle = if needs_lambda { lambda_call(target, statement(target)).boxed() } else { decoy().boxed() };
    (statements(), middle, statements()).prop_map(|(before, middle, after)| {
        format!("void Watch$(int Count)\n{{\n{}{middle}{}}}\n", before.concat(), after.concat())
    })
}

fn decoy_function() -> impl Strategy<Value = String> {
    vec(decoy(), 0..4).prop_map(|statements| format!("void Idle$()\n{{\n{}}}\n", statements.concat()))
}

/// Whole lines that hold no lambda.
fn decoy() -> impl Strategy<Value = String> + Clone {
    let lines = select(&[
        "",
        "\tint Local$ = 1;  ",
        "\tLog(\"café\");",
        "\tLog(\"Later([Count]() { Run(); });\");",
        "\tRun(); // Opened.AddLambda([=] { é € 🚪",
        "\t/* Later([Count]() {\n\t\té }); */",
        "\tHandlers[0](1);",
        "\tRun(1,\n\t\t2\n\t);",
    ]);
    lines.prop_map(|lines| format!("{lines}\n"))
}

fn statement(target: Target) -> impl Strategy<Value = String> + Clone {
    let each = if target == Target::Unreal { "for" } else { "foreach" };
    decoy().prop_recursive(3, 8, 2, move |inner| {
        let block = vec(inner.clone(), 0..3).prop_map(|statements| statements.concat());
        let call = lambda_call(target, inner).boxed();
        let single = prop_oneof![call.clone(), Just("\tRun();\n".to_owned())];
        prop_oneof![
            4 => call,
            1 => block.clone().prop_map(|block| format!("\tif (Ready())\n\t{{\n{block}\t}}\n")),
            1 => block.clone().prop_map(|block| format!("#if TEST\n{block}#endif\n")),
            1 => block.prop_map(move |block| format!("\t{each} (int Item$ : Items)\n\t{{\n{block}\t}}\n")),
            1 => single.prop_map(move |single| format!("\t{each} (int Item$ : Items)\n{single}")),
        ]
    })
}

fn lambda_call(target: Target, statement: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let callees: &[&str] = match target {
        Target::Plain => &["Later("],
        _ => &["Later(", "Pushed.AddLambda(", "Pushed.BindLambda(\n\t\t"],
    };
    // `Count` is in scope wherever a lambda stands, as the outer one captures it or declares it again.
    let captures = select(&["[]", "[=]", "[int Count]", "[int Copy$ = 1,\n\t\tint Count]"]);
    let signature = select(&["", "()", "() mutable -> void", " /* é */ ()\n\t"]);
    let body = prop_oneof![
        Just(" Run(); ".to_owned()),
        vec(statement, 0..3).prop_map(|statements| format!("\n{}\t", statements.concat())),
    ];
    (select(callees), captures, signature, body, select(&[");", "\n\t);", "); // é"])).prop_map(
        |(callee, captures, signature, body, end)| {
            let start = if captures == "[]" { "int Count = 0;" } else { "Use(Count);" };
            format!("\t{callee}{captures}{signature} {{ {start}{body}}}{end}\n")
        },
    )
}
