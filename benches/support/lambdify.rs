//! "The copy" of a game: the same scripts, with a lambda wherever a method was bound by name.
//!
//! In `Timer.BindUpdate(this, n"Step")` the name gives way to a lambda with the parameters and the body of `Step`. The
//! method itself is kept, for its other callers. So that closures are made, many of the bodies also log a capture.
//!
//! Figures can be compared only while the copy stays the same, byte for byte. A few rules that are marked as arbitrary
//! have no other reason.

use std::fs;
use std::ops::Range;
use std::path::Path;

use tree_sitter::{Node, Parser};

use crate::folders::scripts_under;

#[derive(Default)]
pub struct Tally {
    pub lambdas: usize,
    pub changed_files: usize,
}

/// Writes every script of `game` under `copy`, and no other file.
pub fn copy(game: &Path, copy: &Path) -> Tally {
    let mut parser = Parser::new();
    parser.set_language(&asl::grammar::LANGUAGE.into()).unwrap();
    let mut tally = Tally::default();
    for path in scripts_under(game) {
        let mut bytes = fs::read(game.join(&path)).unwrap();
        let lambdas = lambdas_for(&mut parser, &bytes);
        tally.lambdas += lambdas.len();
        tally.changed_files += usize::from(!lambdas.is_empty());
        for (range, lambda) in lambdas.into_iter().rev() {
            bytes.splice(range, lambda);
        }
        let file = copy.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    tally
}

/// Each name to replace, in order, with its lambda. Text stays as bytes, since a game's comments need not be UTF-8.
fn lambdas_for(parser: &mut Parser, bytes: &[u8]) -> Vec<(Range<usize>, Vec<u8>)> {
    // Most scripts bind nothing, and need no parse.
    if !bytes.windows(2).any(|pair| pair == b"n\"") {
        return Vec::new();
    }
    let tree = parser.parse(bytes, None).unwrap();
    let script = Script(bytes);
    let mut lambdas = Vec::new();
    for class in classes_in(tree.root_node()) {
        let Some(members) = class.child_by_field_name("body") else { continue };
        // Arbitrary: an indented class is left alone.
        if class.children(&mut class.walk()).any(|child| child.kind() == "class" && child.start_position().column > 0) {
            continue;
        }
        let methods = children_of_kind(members, "function_definition");
        for &method in &methods {
            // Arbitrary: so is a method with a call among its default arguments.
            if script.text(field(method, "parameters"))[1..].contains(&b'(') {
                continue;
            }
            for call in descendants(field(method, "body")) {
                let Some(name) = script.bound_name(call) else { continue };
                let unquoted = &bytes[name.start_byte() + 2..name.end_byte() - 1];
                let handler = methods.iter().rfind(|&&other| script.text(field(other, "name")) == unquoted);
                if let Some(&handler) = handler.filter(|&&handler| script.can_be_lambda(handler)) {
                    lambdas.push((name.byte_range(), script.lambda(method, call, handler)));
                }
            }
        }
    }
    lambdas.sort_by_key(|(range, _)| range.start);
    lambdas
}

#[derive(Clone, Copy)]
struct Script<'s>(&'s [u8]);

impl<'s> Script<'s> {
    fn text(self, node: Node<'_>) -> &'s [u8] {
        &self.0[node.byte_range()]
    }

    /// The `n"Name"` of a call such as `AddUFunction(this, n"Name")`.
    fn bound_name(self, call: Node<'_>) -> Option<Node<'_>> {
        if call.kind() != "call_expression" || !takes_callback(self.text(callee_name(call))) {
            return None;
        }
        let arguments = field(call, "arguments");
        let (object, name) = (arguments.named_child(0)?, arguments.named_child(1)?);
        // Arbitrary: the comma must follow at once.
        let is_this = object.kind() == "this" && self.0[object.end_byte()] == b',';
        (is_this && name.kind() == "name_literal").then_some(name)
    }

    /// A default argument or a call of the parent's method would mean something else in a lambda.
    fn can_be_lambda(self, handler: Node<'_>) -> bool {
        let parameters = children_of_kind(field(handler, "parameters"), "parameter");
        let has_default = parameters.iter().any(|parameter| parameter.child_by_field_name("default").is_some());
        let body = descendants(field(handler, "body"));
        let calls_parent =
            body.iter().any(|node| node.child_by_field_name("scope").is_some_and(|scope| self.text(scope) == b"Super"));
        let count = |kind| body.iter().filter(|node| node.kind() == kind).count();
        !has_default && !calls_parent && count("if_directive") == count("endif_directive")
    }

    /// `handler` as a lambda, for `call` in `method`.
    fn lambda(self, method: Node<'_>, call: Node<'_>, handler: Node<'_>) -> Vec<u8> {
        let (parameters, body) = (self.text(field(handler, "parameters")), self.text(field(handler, "body")));
        let local =
            self.first_local(method, call).filter(|&local| !has_word(parameters, local) && !has_word(body, local));
        // The call's place is a coin that falls the same way on every run.
        let place = character_count(&self.0[..callee_name(call).start_byte()]);
        let (captures, logged) = match local {
            Some(local) => ("[=]".to_owned(), Some(local)),
            None if place % 2 == 1 => (format!("[=, BoundAt = {place}]"), Some(&b"BoundAt"[..])),
            None => ("[=]".to_owned(), None),
        };

        let mut lambda = [captures.as_bytes(), parameters].concat();
        let result = self.text(field(handler, "type"));
        if result != b"void" {
            lambda.extend([b" -> ", result].concat());
        }
        lambda.extend(b" {");
        if let Some(logged) = logged {
            lambda.extend([b" Log(f\"{", logged, b"}\");"].concat());
        }
        lambda.extend(&body[1..]);
        lambda
    }

    /// The first variable of `method` that can be logged, has a value, and is surely in scope at `call`.
    fn first_local(self, method: Node<'_>, call: Node<'_>) -> Option<&'s [u8]> {
        const LOGGABLE: [&[u8]; 7] = [b"bool", b"float", b"int", b"FName", b"FRotator", b"FString", b"FVector"];
        let body = field(method, "body");
        let mut follows_block = false;
        for node in descendants(body) {
            if node.start_byte() >= call.start_byte() || node.kind().ends_with("directive") {
                break;
            }
            if node.is_extra() || node.parent() != Some(body) {
                continue;
            }
            // Arbitrary: a variable that comes straight after a block is passed over.
            let is_candidate = node.kind() == "variable_declaration" && !follows_block;
            follows_block = self.text(node).ends_with(b"}");
            if !is_candidate {
                continue;
            }
            let declarator = field(node, "declarator");
            if LOGGABLE.contains(&self.text(field(node, "type"))) && declarator.child_by_field_name("value").is_some() {
                return Some(self.text(field(declarator, "name")));
            }
        }
        None
    }
}

/// The functions that the game binds with, and the constructors of delegates, which are told by their names.
fn takes_callback(name: &[u8]) -> bool {
    match name {
        b"AddUFunction" | b"BindFinished" | b"BindUFunction" | b"BindUpdate" | b"Event" | b"SetTimer" => true,
        _ => name.starts_with(b"FOn") || (name.starts_with(b"F") && name.ends_with(b"Delegate")),
    }
}

/// `SetTimer` of `System::SetTimer(...)`, and `BindUpdate` of `Timer.BindUpdate(...)`.
fn callee_name(call: Node<'_>) -> Node<'_> {
    let function = field(call, "function");
    match function.kind() {
        "member_expression" => field(function, "member"),
        "scoped_identifier" => field(function, "name"),
        _ => function,
    }
}

fn has_word(text: &[u8], word: &[u8]) -> bool {
    text.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_').any(|other| other == word)
}

/// A byte that is not UTF-8 counts as one.
fn character_count(bytes: &[u8]) -> usize {
    bytes.utf8_chunks().map(|chunk| chunk.valid().chars().count() + chunk.invalid().len()).sum()
}

/// For a field that the grammar requires.
fn field<'t>(node: Node<'t>, name: &str) -> Node<'t> {
    node.child_by_field_name(name).unwrap_or_else(|| panic!("{node:?} has no {name}"))
}

fn classes_in(scope: Node<'_>) -> Vec<Node<'_>> {
    let mut classes = children_of_kind(scope, "class_definition");
    for namespace in children_of_kind(scope, "namespace_definition") {
        classes.extend(classes_in(field(namespace, "body")));
    }
    classes
}

fn children_of_kind<'t>(node: Node<'t>, kind: &str) -> Vec<Node<'t>> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() == kind).collect()
}

/// `root` and the named nodes below it, in source order.
fn descendants(root: Node<'_>) -> Vec<Node<'_>> {
    let (mut found, mut waiting, mut cursor) = (Vec::new(), vec![root], root.walk());
    while let Some(node) = waiting.pop() {
        found.push(node);
        let first_child = waiting.len();
        waiting.extend(node.named_children(&mut cursor));
        waiting[first_child..].reverse();
    }
    found
}
