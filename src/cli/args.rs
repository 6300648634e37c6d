//! The command line's grammar, and its help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::debug::PROXY_PORT;
use crate::options::{Layout, Target};
use crate::project::api::DEFAULT_PORT;

const EXIT_STATUS: &str =
    "Exit status: 0 for success, warnings included; 1 for errors in the input; 2 for a wrong call or an I/O failure.";

/// Lambdas for UE-Angelscript and plain AngelScript, as a source rewrite that keeps line numbers.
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
    /// Rewrite a script, or mirror a folder of scripts
    Rewrite(Rewrite),
    /// Report what is wrong with lambdas
    Check(Check),
    /// Show what each lambda allocates, when that is freed, and why
    ///
    /// A lambda's lifetime is `none` if it makes no closure, `bounded` if the closure can be freed before its owner
    /// ends, and `owner` otherwise.
    List(List),
    /// Turn handlers that are used once into lambdas, in place
    ///
    /// asl cannot see Blueprints. So by default it converts only a handler that no Blueprint can call: one that is
    /// `private` or `NotBlueprintCallable`. It prints how many handlers it skipped, and why.
    Convert(Convert),
    /// Print what a diagnostic means, and what to do about it
    Explain {
        /// Its code, such as ASL102
        code: String,
    },
    /// Show what a script's lambdas become, laid out for reading
    Expand(Expand),
    /// Write a project as ordinary scripts that need no asl
    ///
    /// Each lambda becomes a method with a readable name. Your sources are not changed. If any script has an error,
    /// nothing is written.
    Eject(Eject),
    /// List syntax errors, or print the syntax tree
    Parse(Parse),
    /// Colour a script, for the terminal or as HTML
    ///
    /// Colours go into a pipe too, unless NO_COLOR or `--color never` turns them off.
    Highlight(Highlight),
    /// Turn positions in engine output back into source positions
    Locate(Locate),
    /// Debug scripts in their source files, through a proxy between the editor and the engine
    ///
    /// Give its port to the Angelscript extension, in place of the engine's. It runs until it is stopped.
    Debug(Ports),
    /// Write the engine's API to as.predefined, from the running editor or a Binds.Cache
    Api(Api),
    /// Set up an Unreal project so that its scripts are mirrored, with no change to the engine
    Init(Init),
    /// Make the engine rewrite scripts as it loads them, and report true lines
    ///
    /// It copies the glue and the C library into the Angelscript plugin and edits three of its files. In the public
    /// ports it also fixes a garbage collection fault. If any of that cannot be done, nothing is changed. Run it again
    /// to upgrade.
    Hook(Hook),
    /// Run the language server on standard input and output
    Lsp(Lsp),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Default)]
pub(super) struct ProjectArgs {
    /// The dialect to generate [default: unreal, or `target` in asl.toml]
    #[arg(long)]
    pub target: Option<TargetName>,

    /// Where a body goes that cannot stay on its lines [default: joined, or `layout` in asl.toml]
    #[arg(long)]
    pub layout: Option<LayoutName>,

    /// The script root, which generated names and types from other files depend on
    ///
    /// By default it is the `source` of the nearest asl.toml; else the nearest enclosing folder called `Script`; else
    /// the folder of that asl.toml; else the folder given, or the file's own.
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,

    /// The file that standard input stands for. It need not exist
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
    /// On lines of its own: line 1042 of the output is line 42 of the source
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
    /// With excerpts and advice
    #[default]
    Human,
    /// path:line:column: severity[code]: message
    #[allow(rustdoc::broken_intra_doc_links)]
    Short,
    /// One array, with fixes
    Json,
}

#[derive(Args, Default)]
pub(super) struct Rewrite {
    /// A script, `-` for standard input, or a folder [default: `source` in asl.toml]
    pub path: Option<PathBuf>,

    /// Where to mirror the folder [default: `output` in asl.toml]
    #[arg(long, short, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,

    /// Where to write one script [default: standard output]
    ///
    /// It never replaces a read-only file or the script itself. It needs --force to replace a hand-written script
    /// under the script root, a script with lambdas or a file that is no script, and to empty a file.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out_dir", "watch"])]
    pub out: Option<PathBuf>,

    /// Write nothing, and exit with 1 if the mirror is out of date
    #[arg(long, conflicts_with_all = ["out", "watch", "force"])]
    pub check: bool,

    /// Keep running, and rebuild what each save affects
    #[arg(long, short)]
    pub watch: bool,

    /// While watching, also run the proxy of `asl debug`
    #[arg(long, requires = "watch")]
    pub debug: bool,

    /// With --debug, the port to listen on, or 0 for a free one [default: 27100]
    #[arg(long, requires = "debug")]
    pub port: Option<u16>,

    /// With --debug, the engine's script debugging port [default: 27099]
    #[arg(long, value_name = "PORT", requires = "debug")]
    pub engine_port: Option<u16>,

    /// Overwrite or remove outputs that asl did not write, or that were edited since
    ///
    /// With --watch it covers only the first pass. It also lets --out and --source-map=FILE replace other files.
    #[arg(long)]
    pub force: bool,

    /// Write version 3 source maps
    ///
    /// For a folder, `NAME.as.map` goes beside each script that has lambdas. For one script, the map goes to FILE,
    /// or with no FILE into a comment at the end of the output.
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

    /// Also convert a plain `UFUNCTION()` that is not private. A Blueprint that calls one will no longer compile
    #[arg(long)]
    pub public: bool,

    /// Name each handler that is skipped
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

    /// Apply the safe fixes in place, and report what is left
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
    /// One array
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
    /// Positions that the engine reported. With none, standard input is read as a log and passed on rewritten
    #[arg(value_name = "FILE:LINE[:COLUMN]")]
    pub positions: Vec<String>,

    /// The dialect that was generated, where there is no source map [default: unreal, or `target` in asl.toml]
    #[arg(long)]
    pub target: Option<TargetName>,

    /// The layout that was generated, where there is no source map [default: joined, or `layout` in asl.toml]
    #[arg(long)]
    pub layout: Option<LayoutName>,

    /// Where a log's scripts are [default: `source` in asl.toml, or ./Script, or this folder]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Ports {
    /// The port to listen on, or 0 for a free one. Only this machine can connect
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

    /// Where to write [default: the first file of declarations that the project here reads, or a new as.predefined]
    #[arg(long, short, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Replace a file that `asl api` did not write, or that was edited since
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
    /// The engine, a project that has the Angelscript plugin, or the plugin
    pub engine_dir: PathBuf,

    /// List what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,

    /// Take the hooks out again
    #[arg(long)]
    pub remove: bool,

    /// Apply or remove only the garbage collection fix that the public ports need. It takes no library
    #[arg(long, conflicts_with = "library")]
    pub collector_only: bool,

    /// A folder with the C library of a platform, which goes before `lib` beside this program. It may be repeated
    #[arg(long, value_name = "DIR", conflicts_with = "remove")]
    pub library: Vec<PathBuf>,

    /// Replace or remove files and lines that `asl hook` did not write, or that were edited since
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

    /// Some clients pass this. It is the only transport
    #[arg(long, hide = true)]
    pub stdio: bool,
}
