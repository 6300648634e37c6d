//! One variable that is changed and printed, inside and outside one or two lambdas that share or copy it.
//!
//! ```angelscript
//! int V = 5; FStep Step0 = [&V] { Show(V); }; { FClip Clip; Clip += V; } Step0.Execute();
//! ```
//!
//! Without lambdas, each call is the body itself, and a copy is a local: `int Copy0 = V;`. A case has only one kind of
//! change, since `asl` shares the variable as soon as it sees any.

use asl::Target;

use super::Case;
use super::subjects::{self, Subject};
use crate::random::Random;

/// A way to make a lambda and call it. `#` is the lambda's number, and `@Captures` and `@Body` are its parts.
struct Form {
    name: &'static str,
    /// If this is empty, each call makes the lambda anew.
    definition: &'static str,
    call: &'static str,
    is_only_called: bool,
}

const fn called(name: &'static str, definition: &'static str, call: &'static str) -> Form {
    Form { name, definition, call, is_only_called: true }
}

const fn bound(name: &'static str, definition: &'static str, call: &'static str) -> Form {
    Form { name, definition, call, is_only_called: false }
}

const UNREAL_FORMS: &[Form] = &[
    called("on the spot", "", "[@Captures] { @Body }();"),
    called("local", "auto Step# = [@Captures] { @Body };", "Step#();"),
    called("nested", "auto Step# = [@Captures] { [&] { @Body }(); };", "Step#();"),
    called("algorithm", "", "MakeInts(1).AllOf([@Captures](int Unused) { @Body return false; });"),
    bound("delegate", "FStep Step# = [@Captures] { @Body };", "Step#.Execute();"),
    bound("BindLambda", "FStep Step#; Step#.BindLambda([@Captures] { @Body });", "Step#.Execute();"),
    bound("event", "FSignal Step#; Step#.AddLambda([@Captures] { @Body });", "Step#.Broadcast();"),
    bound("argument", "", "Run([@Captures] { @Body });"),
    bound("bound local", "auto Step# = [@Captures] { @Body };", "Run(Step#);"),
    bound("nested in a delegate", "FStep Step# = [@Captures] { [&] { @Body }(); };", "Step#.Execute();"),
];

const PLAIN_FORMS: &[Form] = &[
    called("on the spot", "", "[@Captures] { @Body }();"),
    called("local", "auto step# = [@Captures] { @Body };", "step#();"),
    called("nested", "auto step# = [@Captures] { [&] { @Body }(); };", "step#();"),
    bound("funcdef", "Step@ step# = [@Captures] { @Body };", "step#();"),
    bound("member", "Holder holder#; @holder#.step = [@Captures] { @Body };", "holder#.step();"),
    bound("argument", "", "run([@Captures] { @Body });"),
    bound("nested in a funcdef", "Step@ step# = [@Captures] { run([&] { @Body }); };", "step#();"),
    bound("recursive", "Step@ step# = [@Captures, &step#] { @Body if (never()) step#(); };", "step#();"),
];

/// What the variable `V` is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Storage {
    Local,
    Auto,
    Member,
    Reference,
    /// A parameter that is given the same variable as the reference parameter `Other`, through which it is changed.
    Alias,
}

/// The same statements with lambdas and without.
#[derive(Default)]
struct Versions {
    direct: String,
    wrapped: String,
}

impl Versions {
    fn push(&mut self, direct: &str, wrapped: &str) {
        self.direct += &format!("{direct} ");
        self.wrapped += &format!("{wrapped} ");
    }
}

struct Lambda {
    about: String,
    definition: Versions,
    call: Versions,
}

struct Variable {
    target: Target,
    subject: &'static Subject,
    change: &'static str,
    storage: Storage,
}

pub fn case(target: Target, seed: u64, random: &mut Random) -> Case {
    let is_plain = target == Target::Plain;
    let (subject, change) = subjects::choose(if is_plain { subjects::PLAIN } else { subjects::UNREAL }, random);
    let storage = match random.below(10) {
        0 if !is_plain => Storage::Auto,
        1 if subject.ty != "NoDefault" => Storage::Member,
        2 if subject.has_references => Storage::Reference,
        3 if subject.has_references => Storage::Alias,
        _ => Storage::Local,
    };
    let variable = Variable { target, subject, change, storage };
    let lambdas: Vec<_> = (0..1 + random.below(2)).map(|number| variable.lambda(number, random)).collect();

    let (change, show) = (variable.changing("V"), subject.show.replace('$', "V"));
    let is_changed_outside = random.one_in(2);
    let mut body = Versions::default();
    for lambda in &lambdas {
        body.push(&lambda.definition.direct, &lambda.definition.wrapped);
    }
    for _ in 0..2 {
        for lambda in &lambdas {
            if is_changed_outside && !random.one_in(3) {
                body.push(&change, &change);
            }
            body.push(&lambda.call.direct, &lambda.call.wrapped);
        }
        body.push(&show, &show);
    }

    let frame = variable.frame(random).replace("@Name", &format!("f{seed}"));
    let uses: Vec<_> = lambdas.iter().map(|lambda| lambda.about.as_str()).collect();
    Case {
        seed,
        about: format!("{} | {} | {storage:?} | {}", subject.ty, variable.change, uses.join(" | ")),
        direct: frame.replace("@Body", &body.direct),
        wrapped: frame.replace("@Body", &body.wrapped),
    }
}

impl Variable {
    /// A block that changes the variable of that name.
    fn changing(&self, name: &str) -> String {
        format!("{{ {} }}", self.change.replace('$', if self.storage == Storage::Alias { "Other" } else { name }))
    }

    fn lambda(&self, number: usize, random: &mut Random) -> Lambda {
        let is_shared = !random.one_in(3);
        // In Unreal a closure cannot share a reference, and its by-value parameter would no longer be an alias.
        let is_parameter = matches!(self.storage, Storage::Reference | Storage::Alias);
        let must_be_called = is_shared && is_parameter && self.target == Target::Unreal;
        let forms = if self.target == Target::Plain { PLAIN_FORMS } else { UNREAL_FORMS };
        let forms: Vec<_> = forms.iter().filter(|form| form.is_only_called || !must_be_called).collect();
        let form = random.pick(&forms).unwrap();

        let captures: &[&str] = match (is_shared, self.storage) {
            (true, Storage::Member) => &["this", "&"],
            (true, Storage::Alias) => &["&"],
            (true, _) => &["&", "&V"],
            (false, Storage::Member) => &["V"],
            (false, _) => &["=", "V", "V = V"],
        };
        let captures = random.pick(captures).unwrap();
        let changes = random.one_in(2) && (is_shared || self.storage != Storage::Alias);
        let shows = !changes || !random.one_in(3);
        let body_on = |name: &str| {
            let change = if changes { self.changing(name) } else { String::new() };
            let show = if shows { self.subject.show.replace('$', name) } else { String::new() };
            format!("{change} {show}")
        };

        let copy = format!("Copy{number}");
        let copying = if is_shared { String::new() } else { format!("{} {copy} = V;", self.subject.ty) };
        let direct_body = body_on(if is_shared { "V" } else { &copy });
        let fill = |template: &str| {
            // A default that shares everything takes no `&name` after it.
            let template = if captures == "&" { template.replace(", &step#", "") } else { template.to_owned() };
            template.replace('#', &number.to_string()).replace("@Captures", captures).replace("@Body", &body_on("V"))
        };
        let mut lambda = Lambda {
            about: format!("[{captures}] {}{}", form.name, if changes { " changes" } else { "" }),
            definition: Versions::default(),
            call: Versions::default(),
        };
        if form.definition.is_empty() {
            lambda.call.push(&format!("{{ {copying} {direct_body} }}"), &fill(form.call));
        } else {
            lambda.definition.push(&copying, &fill(form.definition));
            lambda.call.push(&format!("{{ {direct_body} }}"), &fill(form.call));
        }
        lambda
    }

    /// The function `@Name` around `@Body`, and its test.
    fn frame(&self, random: &mut Random) -> String {
        let Subject { ty, values: [value, _], show, .. } = self.subject;
        let is_plain = self.target == Target::Plain;
        let (parameters, arguments) = match self.storage {
            Storage::Local | Storage::Auto | Storage::Member => (String::new(), ""),
            Storage::Reference => (format!("{ty}& V"), "Given"),
            Storage::Alias if is_plain => (format!("{ty}& Other, const {ty}& V"), "Given, Given"),
            Storage::Alias => (format!("{ty}& Other, {ty} V"), "Given, Given"),
        };
        let (member, local) = match self.storage {
            Storage::Local => (String::new(), format!("{ty} V = {value};")),
            Storage::Auto => (String::new(), format!("auto V = {value};")),
            Storage::Member if ty.ends_with('@') => (format!("{ty} V;"), format!("@V = {value};")),
            Storage::Member => (format!("{ty} V;"), format!("V = {value};")),
            Storage::Reference | Storage::Alias => (String::new(), String::new()),
        };

        let is_method = self.storage == Storage::Member || random.one_in(2);
        let qualifier = if is_method && self.storage != Storage::Member && random.one_in(3) { "const" } else { "" };
        let function = format!("void @Name({parameters}) {qualifier} {{ {local} @Body }}");
        let (declaration, object) = match (is_method, is_plain) {
            (false, _) => (function, ""),
            (true, true) => (format!("class C_@Name {{ {member} {function} }}"), "C_@Name()."),
            (true, false) => (format!("class A_@Name : AActor {{ {member} {function} }}"), "SpawnActor(A_@Name)."),
        };

        let mut test = format!("{object}@Name({arguments});");
        if !arguments.is_empty() {
            test = format!("{ty} Given = {value}; {test} {}", show.replace('$', "Given"));
        }
        let head = if is_plain { "void test_@Name()" } else { "void Test_@Name(FUnitTest& T)" };
        format!("{declaration} {head} {{ {test} }}")
    }
}
