//! Random programs with named handlers log the same before and after `asl convert`.
//!
//! Each program has a base class, a subclass and an unrelated class, in a script each. They draw the names of their
//! handlers from one small pool, so that overrides, namesakes and second uses are common.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::host;
use crate::native::{entries, has_extension, text_of};
use crate::random::{Random, seeds};

const NAMES: usize = 9;
const CLASSES: [&str; 3] = ["ABase", "ASub", "AOther"];

struct Generator {
    random: Random,
    /// For each class, the numbers of the handlers that it declares.
    handlers: [Vec<usize>; 3],
}

impl Generator {
    fn new(seed: u64) -> Self {
        let mut random = Random(seed);
        let handlers = [2, 4, 2].map(|rarity| (0..NAMES).filter(|_| random.one_in(rarity)).collect());
        Self { random, handlers }
    }

    /// A statement that binds a handler of `this`.
    fn binding(&mut self, handler: usize) -> String {
        let pair = format!("this, n\"H{handler}\"");
        match self.random.below(8) {
            0 => format!("System::SetTimer({pair}, 1.0, {});", self.random.one_in(2)),
            1 => format!("for (int I = 0; I < 2; ++I) System::SetTimer({pair}, 1.0, false);"),
            2 => format!("for (int I = 0; I < 2; ++I) Hub.Ping.AddUFunction({pair});"),
            3 => format!("Hub.Job.BindUFunction({pair});"),
            4 => format!("Hub.Jobs.Add(FJob({pair}));"),
            5 => format!("{{ int Count = 100; Log(f\"{{Count}}\"); Hub.Ping.AddUFunction({pair}); }}"),
            6 => format!("Hub.Take({pair});"),
            _ => format!("if (Count < 9) Hub.Ping.AddUFunction({pair});"),
        }
    }

    /// Something else that depends on a handler's name.
    fn other_use(&mut self, class: usize) -> String {
        let Some(handler) = self.random.pick(&self.handlers[class]) else { return String::new() };
        match self.random.below(9) {
            0 => format!("Hub.Ping.Unbind(this, n\"H{handler}\");"),
            1 => format!("System::ClearTimer(this, \"h{handler}\");"),
            // A subclass cannot call what is private in its base.
            2 if class != 1 => format!("H{handler}();"),
            3 => format!("Hub.Ping.Unbind(Hub.Listeners[0], n\"H{handler}\");"),
            4 => self.binding(handler),
            5 => "Hub.Ping.UnbindObject(this);".to_owned(),
            _ => String::new(),
        }
    }

    fn class(&mut self, class: usize) -> String {
        let name = CLASSES[class];
        let mut start = String::new();
        let mut methods = String::new();
        let mut waiting = String::new();
        for handler in self.handlers[class].clone() {
            let is_override = class == 1 && self.handlers[0].contains(&handler);
            let head = match self.random.below(4) {
                _ if is_override => "",
                0 => "UFUNCTION()",
                1 => "UFUNCTION(NotBlueprintCallable)",
                _ => "UFUNCTION() private",
            };
            let attribute = if is_override { " override" } else { "" };
            let count = if self.random.one_in(2) { "Count += 1; Log(f\"{Count}\");" } else { "" };
            let inner = std::mem::take(&mut waiting);
            methods += &format!(
                "\t{head} void H{handler}(){attribute}\n\t{{\n\t\tLog(\"{name}.H{handler}\"); {count}\n\t\t{inner}\n\t}}\n\n"
            );
            // Some are bound by the next handler.
            let binding = if is_override { String::new() } else { self.binding(handler) };
            if self.random.one_in(4) { waiting = binding } else { start += &format!("\t\t{binding}\n") }
        }
        let (base, members) = if class == 1 { ("ABase", "") } else { ("AActor", "AHub Hub; int Count;") };
        let later = self.other_use(class);
        format!(
            "class {name} : {base}\n{{\n\t{members}\n\tvoid Start{name}()\n\t{{\n{start}\t\t{waiting}\n\t}}\n\n{methods}\
             \tvoid Later{name}() {{ {later} }}\n}}\n"
        )
    }
}

const DRIVER: &str = r#"
event void FPing();
delegate void FJob();
class AHub : AActor
{
    FPing Ping; FPing Pong; FJob Job; TArray<FJob> Jobs; TArray<UObject> Listeners;
    void Take(UObject Object, FName Function) { Pong.AddUFunction(Object, Function); }
    void Fire()
    {
        Ping.Broadcast(); Pong.Broadcast(); Job.ExecuteIfBound();
        for (int Index = 0, Count = Jobs.Num(); Index < Count; ++Index) { FJob Next = Jobs[Index]; Next.Execute(); }
        System::CollectGarbage();
        Test::Advance(1.5);
    }
}
void Test_Play(FUnitTest& T)
{
    auto Hub = SpawnActor(AHub); auto Base = SpawnActor(ABase); auto Sub = SpawnActor(ASub); auto Other = SpawnActor(AOther);
    Base.Hub = Hub; Sub.Hub = Hub; Other.Hub = Hub; Hub.Listeners.Add(Base);
    Base.StartABase(); Sub.StartABase(); Sub.StartASub(); Other.StartAOther(); Other.StartAOther();
    Hub.Fire();
    Base.LaterABase(); Sub.LaterASub(); Other.LaterAOther();
    Hub.Fire();
    Hub.Fire();
}
"#;

/// What the command tells. It must succeed.
fn asl(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_asl")).current_dir(folder).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}\n{}", folder.display(), text_of(&output));
    text_of(&output)
}

fn trace(folder: PathBuf) -> String {
    let output = host::run(&host::host(), &entries(&folder, |path| has_extension(path, "as")), &[]);
    assert!(output.status.success(), "{}\n{}", folder.display(), text_of(&output));
    text_of(&output)
}

#[test]
fn converted_programs_trace_the_same() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm_conversion");
    let (mut converted, mut kept) = (0, 0);
    for seed in seeds(40) {
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("Source")).unwrap();
        let mut generator = Generator::new(seed);
        for (class, name) in CLASSES.iter().enumerate() {
            fs::write(folder.join(format!("Source/{name}.as")), generator.class(class)).unwrap();
        }
        fs::write(folder.join("Source/Driver.as"), DRIVER).unwrap();
        let before = trace(folder.join("Source"));

        let convert = [&["convert", "Source"][..], if seed % 2 == 0 { &["--public"] } else { &[] }].concat();
        let report = asl(&folder, &convert);
        converted += report.split(' ').nth(1).unwrap().parse::<usize>().unwrap();
        kept += usize::from(report.contains("Skipped"));
        assert!(asl(&folder, &convert).starts_with("Converted 0 "), "ASL_SEED={seed}");
        asl(&folder, &["rewrite", "Source", "--out-dir", "Script"]);
        assert_eq!(trace(folder.join("Script")), before, "ASL_SEED={seed}, in {}", folder.display());
    }
    assert!(converted > kept && kept > 0, "{converted} handlers were converted, and {kept} programs kept some");
}
