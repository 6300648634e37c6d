//! Programs as source text, in either dialect.

use asl::Target;

use crate::ast::*;

struct Printer {
    is_unreal: bool,
    text: String,
    indentation: usize,
    is_on_one_line: bool,
}

/// One script with a test function for each program. Each logs `seed N` and then its trace.
pub fn script(programs: &[Program], target: Target) -> String {
    let is_unreal = target == Target::Unreal;
    let prelude = if is_unreal { include_str!("prelude_unreal.as") } else { include_str!("prelude_plain.as") };
    let mut printer = Printer { is_unreal, text: prelude.to_owned(), indentation: 0, is_on_one_line: false };
    GLOBALS.iter().for_each(|(name, value)| printer.line(&format!("const int {name} = {value};")));
    programs.iter().for_each(|program| printer.program(program));
    printer.text + "\n"
}

fn expression(value: &Expression) -> String {
    match value {
        Expression::Literal(value) => value.to_string(),
        Expression::Variable(name) => (*name).to_owned(),
        Expression::Sum(left, right) => format!("{} + {}", expression(left), expression(right)),
        Expression::Noted(inner) => format!("Noted({})", expression(inner)),
        Expression::Bump => "Bump()".to_owned(),
    }
}

fn number_type(is_auto: bool) -> &'static str {
    if is_auto { "auto" } else { "int" }
}

impl Printer {
    fn hub_type(&self) -> &'static str {
        if self.is_unreal { "AHub" } else { "AHub@" }
    }

    /// Starts a line, or goes on with the current one inside a lambda of one line.
    fn line(&mut self, text: &str) {
        if self.is_on_one_line && !self.text.ends_with('\n') {
            self.text.push(' ');
        } else {
            self.end_line();
            self.text += &"\t".repeat(self.indentation);
        }
        self.text += text;
    }

    fn end_line(&mut self) {
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn directive(&mut self, text: &str) {
        self.end_line();
        self.text += text;
        self.end_line();
    }

    fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indentation += 1;
        print(self);
        self.indentation -= 1;
    }

    fn braced(&mut self, print: impl FnOnce(&mut Self)) {
        self.line("{");
        self.indented(print);
        self.line("}");
    }

    fn block(&mut self, statements: &[Statement]) {
        self.braced(|this| statements.iter().for_each(|statement| this.statement(statement)));
    }

    fn program(&mut self, program: &Program) {
        let (Program { seed, parameter, body, .. }, hub) = (program, self.hub_type());
        self.end_line();
        self.text.push('\n');
        if program.is_method {
            // The engine loses a line break after a base class, and its `#if EDITOR` ranges then drift.
            self.line(&format!("class AProgram{seed}{} {{", if self.is_unreal { " : AActor" } else { "" }));
            self.indented(|this| {
                this.line(&format!("{hub} {HUB};"));
                MEMBERS.iter().for_each(|(name, value)| this.line(&format!("private int {name} = {value};")));
                this.line(&format!("private int Bump() {{ {0} += 1; return {0}; }}", MEMBERS[0].0));
                this.line(&format!("void Run(int {parameter})"));
                this.block(body);
            });
            self.line("}");
        } else {
            self.line(&format!("void Run{seed}({hub} {HUB}, int {parameter})"));
            self.block(body);
        }
        self.test_function(program);
    }

    fn test_function(&mut self, &Program { seed, is_method, .. }: &Program) {
        let is_unreal = self.is_unreal;
        let new = |class: &str| if is_unreal { format!("SpawnActor({class})") } else { format!("{class}()") };
        self.line(&if is_unreal { format!("void Test_{seed}(FUnitTest& T)") } else { format!("void test_{seed}()") });
        self.braced(|this| {
            this.line(&format!("{}(\"seed {seed}\");", if is_unreal { "Log" } else { "print" }));
            this.line(&format!("auto Events = {};", new("AHub")));
            if is_method {
                this.line(&format!("auto Program = {};", new(&format!("AProgram{seed}"))));
                this.line(&format!("{}Program.{HUB} = Events;", if is_unreal { "" } else { "@" }));
            }
            let call = if is_method { "Program.Run(".to_owned() } else { format!("Run{seed}(Events, ") };
            ARGUMENTS.iter().for_each(|argument| this.line(&format!("{call}{argument});")));
            (1..=ROUNDS).for_each(|round| this.line(&format!("Events.Fire({round});")));
        });
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Declare { name, is_auto, value } => {
                self.line(&format!("{} {name} = {};", number_type(*is_auto), expression(value)));
            }
            Statement::DeclareEither { name, condition, then, otherwise, .. } => {
                self.directive(&format!("#if {condition}"));
                self.line(&format!("int {name} = {};", expression(then)));
                self.directive("#else");
                self.line(&format!("int {name} = {};", expression(otherwise)));
                self.directive("#endif");
            }
            Statement::Assign { name, value } => self.line(&format!("{name} = ({}) % {MODULUS};", expression(value))),
            Statement::Trace { tag, value } => self.line(&format!("Trace({tag}, {});", expression(value))),
            Statement::TraceHole { tag, value } => self.line(&format!("Log(f\"{tag}={{{}}}\");", expression(value))),
            Statement::Block(statements) => self.block(statements),
            Statement::For { name, body } => {
                self.line(&format!("for (int {name} = 0; {name} < 2; ++{name})"));
                self.loop_body(body);
            }
            Statement::RangeFor { name, is_auto, body } => {
                self.line(&format!("for ({} {name} : Items())", number_type(*is_auto)));
                self.loop_body(body);
                // With no braces, the engine takes the rest of the line as the loop's body.
                if !matches!(**body, Statement::Block(_)) {
                    self.end_line();
                }
            }
            Statement::DeclareCallable { name, lambda } => self.lambda(&format!("auto {name} = "), lambda, ";"),
            Statement::Call { tag, name, argument } => {
                self.line(&format!("Trace({tag}, {name}({}));", expression(argument)));
            }
            Statement::Recurse { tag, name, parameter } => {
                self.line(&format!("if ({parameter} % 4 != 0) Trace({tag}, {name}({parameter} - 1));"));
            }
            Statement::Apply { tag, how, lambda } => {
                let (before, after) = match how {
                    Application::Call => ("", format!("({})", ITEMS[0])),
                    Application::CountIf => ("Items().CountIf(", ")".to_owned()),
                    Application::CountIfInAlgo => ("Algo::CountIf(Items(), ", ")".to_owned()),
                    Application::IndexOfByPredicate => ("Items().IndexOfByPredicate(", ")".to_owned()),
                    Application::MaxElementBy => ("Items().MaxElementBy(", ").GetValue()".to_owned()),
                    Application::Transform => ("Total(Items().Transform(", "))".to_owned()),
                    Application::FindLastByPredicate => ("Items().FindLastByPredicate(", ")".to_owned()),
                    Application::RemoveAllOfSet => ("Shelf().Set.RemoveAll(", ")".to_owned()),
                    Application::TransformOfMap => ("Total(Shelf().Map.Transform(", "))".to_owned()),
                    Application::FilterOfMap => ("Shelf().Map.FilterByPredicate(", ").Num()".to_owned()),
                };
                self.lambda(&format!("Trace({tag}, {before}"), lambda, &format!("{after});"));
            }
            Statement::Bind(lambda) if self.is_unreal => self.lambda("Hub.Open().Fired.AddLambda(", lambda, ");"),
            Statement::Bind(lambda) => self.lambda("Hub.Add(", lambda, ");"),
        }
    }

    fn loop_body(&mut self, body: &Statement) {
        match body {
            Statement::Block(statements) => self.block(statements),
            _ => self.indented(|this| this.statement(body)),
        }
    }

    fn capture(&self, capture: &Capture) -> String {
        match *capture {
            Capture::Everything => "=".to_owned(),
            Capture::EverythingShared => "&".to_owned(),
            Capture::Shared(name) => format!("&{name}"),
            Capture::Named { name, is_typed: false } => name.to_owned(),
            Capture::Named { name: HUB, .. } => format!("{} {HUB}", self.hub_type()),
            Capture::Named { name, .. } => format!("int {name}"),
            Capture::Initialized { name, is_typed, ref value } => {
                format!("{}{name} = {}", if is_typed { "int " } else { "" }, expression(value))
            }
        }
    }

    fn lambda(&mut self, before: &str, lambda: &Lambda, after: &str) {
        let captures: Vec<_> = lambda.captures.iter().map(|capture| self.capture(capture)).collect();
        let once = if lambda.is_once { " once" } else { "" };
        let (captures, parameter) = (captures.join(", "), lambda.parameter);
        if lambda.takes_entry {
            self.line(&format!("{before}[{captures}](auto Entry){once} {{ const int {parameter} = Entry.Key;"));
        } else {
            self.line(&format!("{before}[{captures}](int {parameter}){once} {{"));
        }
        let test = if lambda.is_predicate { " % 2 == 1" } else { "" };
        let was_on_one_line = self.is_on_one_line;
        self.is_on_one_line |= lambda.is_on_one_line;
        self.indented(|this| {
            lambda.body.iter().for_each(|statement| this.statement(statement));
            lambda.result.iter().for_each(|result| this.line(&format!("return ({}){test};", expression(result))));
        });
        self.line(&format!("}}{after}"));
        self.is_on_one_line = was_on_one_line;
    }
}
