//! Who may know of whom in `src`, as docs/architecture.md lays it out.
//!
//! Each file is parsed for the paths that it names: in `use` items, in code and in the arguments of macros. Comments
//! and `#[cfg(test)]` items do not count. A path leads to the last module in it, even if that only re-exports the item.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// Each may use only those before it.
const LAYERS: [&str; 15] = [
    "grammar",
    "text",
    "options",
    "diagnostic",
    "syntax",
    "symbols",
    "analysis",
    "lower",
    "rewrite",
    "ide",
    "project",
    "capi",
    "lsp",
    "debug",
    "cli",
];

#[test]
fn a_layer_uses_only_those_before_it() {
    let mut complaints = Vec::new();
    for file in source_files() {
        // The crate's root stands above them all.
        let Some(layer) = layer_of(&file.module) else { continue };
        let Some(own_rank) = rank(layer) else {
            complaints.push(format!("`{layer}` is missing from the list of layers"));
            continue;
        };
        for Mention { path, .. } in &file.mentions {
            let Some(used) = layer_of(path) else { continue };
            if rank(used).is_none_or(|used_rank| used_rank > own_rank) {
                complaints.push(format!("{} uses {path}, which is not in a layer before `{layer}`", file.name));
            }
        }
    }
    assert_none(complaints);
}

#[test]
fn no_files_import_each_other() {
    assert_none(rings(&source_files()));
}

#[test]
fn nothing_below_project_does_io() {
    const IO: [&str; 10] = [
        "std::fs",
        "std::io",
        "std::net",
        "std::process",
        "std::env",
        "print!",
        "println!",
        "eprint!",
        "eprintln!",
        "dbg!",
    ];
    let below_project = &LAYERS[..rank("project").unwrap()];
    forbid("only `project` and the layers after it do I/O", |file, mention| {
        layer_of(&file.module).is_some_and(|layer| below_project.contains(&layer)) && is_in_any(&mention.path, &IO)
    });
}

#[test]
fn only_the_server_knows_the_protocol() {
    forbid("only `lsp` knows the protocol", |file, mention| {
        is_in_any(&mention.path, &["gen_lsp_types", "lsp_server"]) && !is_in(&file.module, "crate::lsp")
    });
}

#[test]
fn tree_sitter_stays_behind_syntax() {
    const ALLOWED: [&str; 4] = ["crate::syntax", "crate::ide::highlight", "crate::cli::parse", "crate::cli::allocator"];
    forbid("it should ask `syntax`", |file, mention| {
        is_in(&mention.path, "tree_sitter") && !is_in_any(&file.module, &ALLOWED)
    });
}

#[test]
fn analysis_chooses_the_target_in_one_place() {
    forbid("only analysis/target.rs chooses between the targets", |file, mention| {
        let is_reexport = file.module == "crate::analysis" && mention.is_reexport;
        is_in(&file.module, "crate::analysis")
            && file.module != "crate::analysis::target"
            && !is_reexport
            && crosses_targets(file, &mention.path)
    });
}

#[test]
fn lowering_chooses_the_target_in_one_place() {
    forbid("only lower/mod.rs chooses between the targets", |file, mention| {
        is_in(&file.module, "crate::lower") && file.module != "crate::lower" && crosses_targets(file, &mention.path)
    });
}

#[test]
fn a_ring_is_found_however_its_imports_are_written() {
    let ring_with = |last: &str| {
        let files = [
            ("crate::a", "mod b; mod c; mod d; pub use b::B;"),
            ("crate::a::b", "use super::{c::{self as other}}; pub(super) struct B;"),
            ("crate::a::c", "fn f() { assert!(crate::a::d::g()); }"),
            ("crate::a::d", last),
        ];
        rings(&files.map(|(module, code)| SourceFile::parse(module, module, code).0))
    };
    for closing in ["use super::B;", "fn g(_: super::B) {}", "mod inner { use super::super::*; }"] {
        assert_eq!(ring_with(closing), ["crate::a -> crate::a::b -> crate::a::c -> crate::a::d -> crate::a"]);
    }
    for harmless in ["/// [`super::B`]\npub(in crate::a) fn g() {}", "#[cfg(test)] mod tests { use crate::a::B; }"] {
        assert_eq!(ring_with(harmless), [""; 0]);
    }
}

/// Whether a neutral file names either target, or a file of one target names the other.
fn crosses_targets(file: &SourceFile, path: &str) -> bool {
    let is_target_type = is_in_any(path, &["Target", "crate::Target", "crate::options::Target"]);
    match (target_of(&file.module), target_of(path)) {
        (None, named) => named.is_some() || is_target_type,
        (Some(own), Some(named)) => own != named,
        (Some(_), None) => false,
    }
}

fn target_of(path: &str) -> Option<&'static str> {
    ["unreal", "plain"].into_iter().find(|target| {
        is_in(path, &format!("crate::analysis::{target}")) || is_in(path, &format!("crate::lower::{target}"))
    })
}

fn layer_of(path: &str) -> Option<&str> {
    path.strip_prefix("crate::")?.split("::").next()
}

fn rank(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|known| *known == layer)
}

/// Whether `path` is `outer` or something inside it.
fn is_in(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

fn is_in_any(path: &str, outers: &[&str]) -> bool {
    outers.iter().any(|outer| is_in(path, outer))
}

#[track_caller]
fn forbid(reason: &str, is_forbidden: impl Fn(&SourceFile, &Mention) -> bool) {
    let mut complaints = Vec::new();
    for file in source_files() {
        for mention in &file.mentions {
            if is_forbidden(&file, mention) {
                complaints.push(format!("{} names {}, but {reason}", file.name, mention.path));
            }
        }
    }
    assert_none(complaints);
}

#[track_caller]
fn assert_none(mut complaints: Vec<String>) {
    complaints.sort();
    complaints.dedup();
    assert!(complaints.is_empty(), "\n{}\n", complaints.join("\n"));
}

/// For each file, the other files that it imports from.
type Imports<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// The shortest ring through each file that is in one, as `a -> b -> a`.
fn rings(files: &[SourceFile]) -> Vec<String> {
    let mut imports = Imports::new();
    for file in files {
        let imported = imports.entry(&file.name).or_default();
        for mention in &file.mentions {
            let around = files.iter().filter(|other| is_in(&mention.path, &other.module));
            if let Some(innermost) = around.max_by_key(|other| other.module.len())
                && innermost.name != file.name
            {
                imported.insert(&innermost.name);
            }
        }
    }
    let mut members_seen = BTreeSet::new();
    let mut rings = Vec::new();
    for start in imports.keys() {
        if let Some(ring) = shortest_ring(&imports, start)
            && members_seen.insert(BTreeSet::from_iter(ring.clone()))
        {
            rings.push(format!("{} -> {start}", ring.join(" -> ")));
        }
    }
    rings
}

fn shortest_ring<'a>(imports: &Imports<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut reached = BTreeSet::new();
    let mut ways = std::collections::VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for &next in &imports[way.last()?] {
            if next == start {
                return Some(way);
            }
            if reached.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

struct SourceFile {
    /// From the top of the repository.
    name: String,
    /// Such as `crate::cli::parse`.
    module: String,
    mentions: Vec<Mention>,
}

struct Mention {
    /// From `crate` or from another crate's name, where the file shows which. A macro's ends with `!`.
    path: String,
    is_reexport: bool,
}

/// The library's files, found as the compiler finds them.
fn source_files() -> Vec<SourceFile> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    let mut unread = vec![("src/lib.rs".to_owned(), "crate".to_owned())];
    while let Some((name, module)) = unread.pop() {
        let code = std::fs::read_to_string(repository.join(&name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        let (file, children) = SourceFile::parse(&name, &module, &code);
        files.push(file);
        for Child { module, path_attribute } in children {
            let stem = module.replacen("crate", "src", 1).replace("::", "/");
            let child_name = match path_attribute {
                Some(path) => Path::new(&name).with_file_name(path).display().to_string(),
                None if repository.join(&stem).join("mod.rs").exists() => format!("{stem}/mod.rs"),
                None => format!("{stem}.rs"),
            };
            unread.push((child_name, module));
        }
    }
    files
}

/// A module that has a file of its own.
struct Child {
    module: String,
    path_attribute: Option<String>,
}

impl SourceFile {
    fn parse(name: &str, module: &str, code: &str) -> (Self, Vec<Child>) {
        let mut reader = Reader { module: module.to_owned(), ..Reader::default() };
        reader.visit_file(&syn::parse_file(code).unwrap_or_else(|error| panic!("{name}: {error}")));
        let mentions = reader
            .written
            .iter()
            .map(|written| Mention { path: reader.resolve(written), is_reexport: written.is_reexport });
        (Self { name: name.to_owned(), module: module.to_owned(), mentions: mentions.collect() }, reader.children)
    }
}

/// A path as it stands in the code.
#[derive(Clone)]
struct Written {
    /// The module that it stands in.
    module: String,
    segments: Vec<String>,
    is_reexport: bool,
}

#[derive(Default)]
struct Reader {
    /// The module being read, which is the file's or one inside it.
    module: String,
    written: Vec<Written>,
    /// Every module that the file declares.
    declared: BTreeSet<String>,
    children: Vec<Child>,
    /// The names that `use` brings in, so that `fs::read` is known for `std::fs::read`.
    imported: BTreeMap<String, Written>,
}

impl Reader {
    fn resolve(&self, written: &Written) -> String {
        let mut path = written.module.clone();
        let mut segments = written.segments.iter();
        let first = &written.segments[0];
        let is_relative = first == "self" || first == "super" || self.declared.contains(&format!("{path}::{first}"));
        if !is_relative {
            segments.next();
            path = match self.imported.get(first) {
                // In `use name;` and `use name::name;` the first segment is not the name that is brought in.
                Some(import) if import.segments[0] != *first => self.resolve(import),
                _ => first.clone(),
            };
        }
        for segment in segments {
            match segment.as_str() {
                "self" => {}
                "super" => path.truncate(path.rfind("::").expect("the crate's root has no parent")),
                name => path = format!("{path}::{name}"),
            }
        }
        path
    }

    fn add(&mut self, segments: Vec<String>, is_reexport: bool) -> Written {
        let written = Written { module: self.module.clone(), segments, is_reexport };
        self.written.push(written.clone());
        written
    }

    /// A lone name is a variable, or was seen in its `use`. But `Target` may come through a `*`.
    fn add_from_code(&mut self, segments: Vec<String>) {
        if segments.len() > 1 || segments == ["Target"] {
            self.add(segments, false);
        }
    }

    fn add_use(&mut self, prefix: &[String], tree: &syn::UseTree, is_reexport: bool) {
        let with = |last: &syn::Ident| [prefix, &[last.to_string()]].concat();
        let (segments, name) = match tree {
            syn::UseTree::Path(path) => return self.add_use(&with(&path.ident), &path.tree, is_reexport),
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use(prefix, item, is_reexport);
                }
                return;
            }
            syn::UseTree::Glob(_) => (prefix.to_vec(), "*".to_owned()),
            syn::UseTree::Name(name) if name.ident == "self" => (prefix.to_vec(), prefix[prefix.len() - 1].clone()),
            syn::UseTree::Name(name) => (with(&name.ident), name.ident.to_string()),
            syn::UseTree::Rename(rename) => (with(&rename.ident), rename.rename.to_string()),
        };
        let written = self.add(segments, is_reexport);
        self.imported.insert(name, written);
    }

    fn add_macro_call(&mut self, name: &str) {
        self.add(vec![format!("{name}!")], false);
    }
}

impl Visit<'_> for Reader {
    fn visit_item(&mut self, item: &syn::Item) {
        let attributes = match item {
            syn::Item::Mod(item) => &item.attrs[..],
            syn::Item::Use(item) => &item.attrs,
            syn::Item::Fn(item) => &item.attrs,
            syn::Item::Impl(item) => &item.attrs,
            _ => &[],
        };
        if !attributes.iter().any(is_cfg_test) {
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let module = format!("{}::{}", self.module, item.ident);
        self.declared.insert(module.clone());
        if item.content.is_none() {
            return self.children.push(Child { module, path_attribute: item.attrs.iter().find_map(path_attribute) });
        }
        let outer = std::mem::replace(&mut self.module, module);
        visit::visit_item_mod(self, item);
        self.module = outer;
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    /// `pub(in crate::cli)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_from_code(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if let Some(last) = call.path.segments.last() {
            self.add_macro_call(&last.ident.to_string());
        }
        visit::visit_macro(self, call);
    }

    /// A macro's arguments have no grammar, so a path there is any run of names joined by `::`.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let mut segments = Vec::new();
        let mut is_after_colons = false;
        let mut tokens = tokens.clone().into_iter();
        while let Some(token) = tokens.next() {
            if !std::mem::take(&mut is_after_colons) && matches!(token, TokenTree::Ident(_)) {
                self.add_from_code(std::mem::take(&mut segments));
            }
            match token {
                TokenTree::Ident(name) => segments.push(name.to_string()),
                TokenTree::Punct(mark) if mark.as_char() == ':' && mark.spacing() == Spacing::Joint => {
                    is_after_colons = matches!(tokens.next(), Some(TokenTree::Punct(next)) if next.as_char() == ':');
                }
                TokenTree::Punct(mark) if mark.as_char() == '!' && mark.spacing() == Spacing::Alone => {
                    if let Some(name) = segments.last() {
                        self.add_macro_call(name);
                    }
                }
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        self.add_from_code(segments);
    }
}

fn is_cfg_test(attribute: &syn::Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args::<syn::Ident>().is_ok_and(|name| name == "test")
}

fn path_attribute(attribute: &syn::Attribute) -> Option<String> {
    match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) if attribute.path().is_ident("path") => {
            Some(path.value())
        }
        _ => None,
    }
}
