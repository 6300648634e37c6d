//! Scripts that nobody would write, on which a careless algorithm is quadratic or worse.

/// One local that is declared in every branch of an `#if`, and captured by every lambda.
pub fn branches(branches: usize, lambdas: usize) -> String {
    let mut text = "void Listen()\n{\n#if OPTION_0\n\tint Size = 0;\n".to_owned();
    for branch in 1..branches {
        text += &format!("#elif OPTION_{branch}\n\tint Size = {branch};\n");
    }
    text += "#else\n\tint Size = -1;\n#endif\n";
    text + &"\tOnReady.AddLambda([Size]() { Resize(Size); });\n".repeat(lambdas) + "}\n"
}

/// Overloads that each take another delegate, and twenty calls whose lambdas each suit one.
pub fn overloads(count: usize) -> String {
    let mut text = String::new();
    for index in 0..count {
        text += &format!(
            "struct FNews{index} {{}}\ndelegate void FOnNews{index}(FNews{index} News);\n\
             void Later(FOnNews{index} Then) {{}}\n"
        );
    }
    text += "void Listen()\n{\n";
    for call in 0..20 {
        text += &format!("\tLater([](FNews{} News) {{}});\n", call * count / 20);
    }
    text + "}\n"
}

/// One line of lambdas that each fail to capture a local.
pub fn errors_on_one_line(count: usize) -> String {
    format!("void Listen(int Size) {{ {}}}\n", "OnReady.AddLambda([]() { Resize(Size); }); ".repeat(count))
}

/// One of many classes that each override `Setup`, and give it a lambda.
pub fn namesake(index: usize) -> String {
    format!(
        "class APart{index} : APart\n{{\n\
         \tvoid Setup(FReady Ready) override {{ Super::Setup(Ready); }}\n\
         \tvoid Start(int Size) {{ Setup([Size]() {{ Resize(Size); }}); }}\n}}\n"
    )
}

pub const BASE_OF_NAMESAKES: &str =
    "delegate void FReady();\nclass APart : AActor { void Setup(FReady Ready) { Ready.Execute(); } }\n";
