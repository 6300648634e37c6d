//! The command line's grammar, and its help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::debug::PROXY_PORT;
use crate::options::{Layout, Target};
use crate::project::api::DEFAULT_PORT;

const EXIT_STATUS: &str = "Exit status: 0 for success, even with warnings; 1 for errors in the input; 2 \
     for wrong arguments or an I/O failure.";

/// Adds lambdas to UE-Angelscript and plain AngelScript. It rewrites your scripts and keeps their line numbers.
#[derive(Parser)]
#[command(name = "asl", bin_name = "asl", version, after_help = EXIT_STATUS, max_term_width = 110)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// When to use colours. `auto` respects NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub color: clap::ColorChoice,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Rewrite one script, or mirror a folder: write a rewritten copy of it to an output folder
    Rewrite(Rewrite),
    /// Report errors and warnings about lambdas
    Check(Check),
    /// Show what each lambda allocates, when that memory is freed, and why
    ///
    /// A lambda's lifetime is `none` if it creates no closure, `bounded` if the closure can be freed before its owner
    /// is destroyed, and `owner` otherwise.
    List(List),
    /// Convert handlers that are used once into lambdas, and save the changed scripts
    ///
    /// asl cannot see Blueprints. So by default it converts only handlers that no Blueprint can call: those that are
    /// `private` or `NotBlueprintCallable`. It prints how many handlers it skipped, and why.
    Convert(Convert),
    /// Explain what a diagnostic means, and how to fix the problem
    Explain {
        /// The diagnostic's code, such as ASL102
        code: String,
    },
    /// Show the code that a script's lambdas become, formatted for reading
    Expand(Expand),
    /// Write a project as ordinary scripts that need no asl
    ///
    /// Each lambda becomes a method with a readable name. Your sources are not changed. If any script has an error,
    /// nothing is written.
    Eject(Eject),
    /// List syntax errors, or print the syntax tree
    Parse(Parse),
    /// Print a script with syntax highlighting, for the terminal or as HTML
    ///
    /// The output has colours even in a pipe, unless NO_COLOR or `--color never` turns them off.
    Highlight(Highlight),
    /// Convert line numbers that the engine reports to positions in your source files
    Locate(Locate),
    /// Debug scripts in their source files, through a proxy between the editor and the engine
    ///
    /// Set the Angelscript extension to use the proxy's port instead of the engine's port. The proxy runs until you
    /// stop it.
    Debug(Ports),
    /// Write the engine's API to as.predefined, from the running editor or a Binds.Cache
    Api(Api),
    /// Set up an Unreal project so that its scripts are mirrored, with no change to the engine
    Init(Init),
    /// Make the engine rewrite scripts as it loads them, and report source line numbers
    ///
    /// This command copies the glue code and the C library into the Angelscript plugin, and edits three of the
    /// plugin's files. In the public ports of the plugin, it also fixes a garbage collection bug. If any step fails,
    /// nothing is changed. Run the command again to upgrade.
    Hook(Hook),
    /// Run the language server on standard input and output
    Lsp(Lsp),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will run the completion script
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Default)]
pub(super) struct ProjectArgs {
    /// The dialect to generate [default: unreal, or `target` in asl.toml]
    #[arg(long)]
    pub target: Option<TargetName>,

    /// Where to put a lambda body that must be moved [default: joined, or `layout` in asl.toml]
    #[arg(long)]
    pub layout: Option<LayoutName>,

    /// The root folder of the scripts. Generated names, and types from other files, depend on this folder
    ///
    /// The default is the first of these that exists: the `source` of the nearest asl.toml; the nearest enclosing
    /// folder named `Script`; the folder of that asl.toml; the folder that you pass, or the folder of the file that you
    /// pass.
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,

    /// The file name to use for standard input. The file does not need to exist
    #[arg(long, value_name = "FILE")]
    pub stdin_path: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum TargetName {
    /// UE-Angelscript
    Unreal,
    /// Upstream AngelScript
    Plain,
}

impl From<TargetName> for Target {
    fn from(name: TargetName) -> Self {
        match name {
            TargetName::Unreal => Self::Unreal,
            TargetName::Plain => Self::Plain,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum LayoutName {
    /// On one line, so that every other line keeps its number
    Joined,
    /// On separate lines: line 1042 of the output is line 42 of the source
    Paged,
}

impl From<LayoutName> for Layout {
    fn from(name: LayoutName) -> Self {
        match name {
            LayoutName::Joined => Self::Joined,
            LayoutName::Paged => Self::Paged,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// With source lines and help
    #[default]
    Human,
    /// path:line:column: severity[code]: message
    #[allow(rustdoc::broken_intra_doc_links)]
    Short,
    /// One JSON array, with fixes
    Json,
}

#[derive(Args, Default)]
pub(super) struct Rewrite {
    /// A script, `-` for standard input, or a folder [default: `source` in asl.toml]
    pub path: Option<PathBuf>,

    /// The output folder for the mirror [default: `output` in asl.toml]
    #[arg(long, short, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,

    /// Where to write one script [default: standard output]
    ///
    /// asl never overwrites a read-only file or the input script. You must pass --force to overwrite a hand-written
    /// script under the script root, a script with lambdas, or a file that is not a script. You must also pass --force
    /// if the file would become empty.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out_dir", "watch"])]
    pub out: Option<PathBuf>,

    /// Write nothing, and exit with 1 if the mirror is out of date
    #[arg(long, conflicts_with_all = ["out", "watch", "force"])]
    pub check: bool,

    /// Keep running, and rewrite the affected scripts whenever you save a file
    #[arg(long, short)]
    pub watch: bool,

    /// While watching, also run the proxy of `asl debug`
    #[arg(long, requires = "watch")]
    pub debug: bool,

    /// With --debug, the port to listen on, or 0 for any free port [default: 27100]
    #[arg(long, requires = "debug")]
    pub port: Option<u16>,

    /// With --debug, the engine's script debugging port [default: 27099]
    #[arg(long, value_name = "PORT", requires = "debug")]
    pub engine_port: Option<u16>,

    /// Overwrite or remove outputs that asl did not write, or that were edited after asl wrote them
    ///
    /// With --watch, --force applies only to the first run. --force also lets --out and --source-map=FILE overwrite
    /// other files.
    #[arg(long)]
    pub force: bool,

    /// Write version 3 source maps
    ///
    /// For a folder, asl writes `NAME.as.map` next to each script that has lambdas. For one script, asl writes the map
    /// to FILE. Without FILE, the map is a comment at the end of the output.
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    pub source_map: Option<Option<PathBuf>>,

    /// How to print diagnostics
    #[arg(long, default_value = "human")]
    pub format: Format,

    /// Print no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,

    #[command(flatten)]
    pub project: ProjectArgs,
}

#[derive(Args)]
pub(super) struct Convert {
    /// Scripts or folders [default: `source` in asl.toml, or this folder]
    pub paths: Vec<PathBuf>,

    /// Change no file, and print the changes as a patch for `git apply`
    #[arg(long)]
    pub diff: bool,

    /// Skip a handler whose body has more lines than this
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub max_lines: usize,

    /// Also convert a plain `UFUNCTION()` that is not private. A Blueprint that calls it will no longer compile
    #[arg(long)]
    pub public: bool,

    /// List each handler that is skipped
    #[arg(long, short, conflicts_with = "quiet")]
    pub verbose: bool,

    /// Print no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,

    #[command(flatten)]
    pub project: ProjectArgs,
}

#[derive(Args)]
pub(super) struct Check {
    /// Scripts, folders, or `-` for standard input [default: `source` in asl.toml, or this folder]
    pub paths: Vec<PathBuf>,

    /// Apply the safe fixes to the files, and report the remaining problems
    #[arg(long)]
    pub fix: bool,

    /// Print what --fix would change, and change nothing
    #[arg(long, conflicts_with = "format")]
    pub diff: bool,

    /// Exit with 1 for a warning too
    #[arg(long)]
    pub deny_warnings: bool,

    /// How to print diagnostics
    #[arg(long, default_value = "human")]
    pub format: Format,

    /// Print no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,

    #[command(flatten)]
    pub project: ProjectArgs,
}

#[derive(Args)]
pub(super) struct List {
    /// Scripts, folders, or `-` for standard input [default: `source` in asl.toml, or this folder]
    pub paths: Vec<PathBuf>,

    /// How to print the list
    #[arg(long, default_value = "human")]
    pub format: ListFormat,

    /// Print no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,

    #[command(flatten)]
    pub project: ProjectArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum ListFormat {
    /// One line for each lambda
    Human,
    /// One JSON array
    Json,
}

#[derive(Args)]
pub(super) struct Eject {
    /// The folder of scripts [default: `source` in asl.toml]
    #[arg(value_name = "DIR")]
    pub path: Option<PathBuf>,

    /// Where to write the scripts. It must be a new or empty folder
    #[arg(long, short, value_name = "OUT")]
    pub out_dir: PathBuf,

    /// The dialect to generate [default: unreal, or `target` in asl.toml]
    #[arg(long)]
    pub target: Option<TargetName>,

    /// The script root [default: found as for `asl rewrite`]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,

    /// Print no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args)]
pub(super) struct Expand {
    /// A script, or `-` for standard input. FILE:LINE is short for FILE --line LINE
    #[arg(value_name = "FILE[:LINE]")]
    pub file: PathBuf,

    /// Show only the lambda on this line: its function, its body, and the code that supports it
    #[arg(long, value_name = "LINE")]
    pub line: Option<usize>,

    #[command(flatten)]
    pub project: ProjectArgs,
}

#[derive(Args)]
pub(super) struct Parse {
    /// Scripts, folders, or `-` for standard input
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,

    /// Print each syntax tree too
    #[arg(long)]
    pub tree: bool,

    /// Print no progress and no summary
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args)]
pub(super) struct Highlight {
    /// A script, or `-` for standard input
    pub file: PathBuf,

    /// Write an HTML page
    #[arg(long)]
    pub html: bool,
}

#[derive(Args)]
pub(super) struct Locate {
    /// Positions that the engine reported. If you pass none, asl reads a log from standard input, and prints
    /// the log with source positions
    #[arg(value_name = "FILE:LINE[:COLUMN]")]
    pub positions: Vec<String>,

    /// The dialect that was generated, used if there is no source map [default: unreal, or `target` in asl.toml]
    #[arg(long)]
    pub target: Option<TargetName>,

    /// The layout that was generated, used if there is no source map [default: joined, or `layout` in asl.toml]
    #[arg(long)]
    pub layout: Option<LayoutName>,

    /// The folder of the scripts in the log [default: `source` in asl.toml, or ./Script, or this folder]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Ports {
    /// The port to listen on, or 0 for any free port. Only this machine can connect
    #[arg(long, default_value_t = PROXY_PORT)]
    pub port: u16,

    /// The engine's script debugging port, on this machine
    #[arg(long, value_name = "PORT", default_value_t = DEFAULT_PORT)]
    pub engine_port: u16,
}

#[derive(Args)]
pub(super) struct Api {
    /// A Binds.Cache to read, instead of asking the editor
    #[arg(value_name = "FILE")]
    pub cache: Option<PathBuf>,

    /// The editor's script debugging port, on this machine
    #[arg(long, default_value_t = DEFAULT_PORT, conflicts_with = "cache")]
    pub port: u16,

    /// The file to write [default: the first declarations file that this project reads, or a new as.predefined]
    #[arg(long, short, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Overwrite a file that `asl api` did not write, or that was edited afterwards
    #[arg(long)]
    pub force: bool,

    /// Print no summary
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args)]
pub(super) struct Init {
    /// The folder of the .uproject, or of a .uplugin
    #[arg(default_value = ".")]
    pub project_dir: PathBuf,

    /// Move the scripts that are in `Script` to `ScriptSource`
    #[arg(long)]
    pub r#move: bool,
}

#[derive(Args)]
pub(super) struct Hook {
    /// The folder of the engine, a project that has the Angelscript plugin, or the plugin
    pub engine_dir: PathBuf,

    /// List what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,

    /// Remove the hooks
    #[arg(long)]
    pub remove: bool,

    /// Apply or remove only the garbage collection fix that the public ports need. The fix needs no library
    #[arg(long, conflicts_with = "library")]
    pub collector_only: bool,

    /// A folder with the C library for one platform. asl searches it before the `lib` folder next to this program.
    /// You can repeat this option
    #[arg(long, value_name = "DIR", conflicts_with = "remove")]
    pub library: Vec<PathBuf>,

    /// Overwrite or remove files and lines that `asl hook` did not write, or that were edited afterwards
    ///
    /// `--remove` always keeps a library that `asl hook` did not write.
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct Lsp {
    /// The dialect of the scripts [default: unreal, or `target` in asl.toml]
    #[arg(long)]
    pub target: Option<TargetName>,

    /// Some clients pass this flag. Standard input and output is the only transport
    #[arg(long, hide = true)]
    pub stdio: bool,
}
