//! Breaks and indents the lines that hold generated code. It changes only the white space between tokens.
//!
//! ```angelscript
//! UFUNCTION() private void Asl_1() { Close(); Count = 0; }        UFUNCTION()
//!                                                                 private void Asl_1()
//!                                                                 {
//!                                                                     Close();
//!                                                                     Count = 0;
//!                                                                 }
//! ```
//!
//! Any other line keeps its place relative to the statement around it, so code with no lambda does not change.

use rustc_hash::{FxHashMap, FxHashSet};

use super::map::PositionMap;
use super::style::Style;
use crate::lower::READABLE_APPENDIX;
use crate::syntax::{Field, Kind, Node, NodeId, Tree};
use crate::text::{Lines, Span};

/// Without a bound, the indentation of deeply nested blocks would be quadratic.
const WIDEST_INDENTATION: usize = 200;

/// Each stretch of white space that must change, with what it becomes. They are in order.
pub(super) fn gaps(tree: &Tree<'_>, lines: &Lines, map: &PositionMap, style: &Style<'_>) -> Vec<(Span, String)> {
    let tokens = tokens(tree);
    // A character that is escaped for the engine is no reason to touch its line.
    let is_generated = |node: Node<'_>| map.is_generated(node.start()) && !node.is(Kind::CharacterLiteral);
    // A format string may hold generated names.
    let generated = tokens.iter().filter(|token| token.node.subtree().any(is_generated));
    let mut formatter = Formatter {
        text: tree.text(),
        lines,
        map,
        style,
        has_editor_code: tokens.iter().any(|it| it.node.kind().is_directive() && it.node.text().contains("EDITOR")),
        generated_rows: generated.map(|token| lines.row(token.node.start())).collect(),
        placed: vec![PlacedLine {
            start: 0,
            old: lines.indentation(tree.text(), 0),
            new: lines.indentation(tree.text(), 0).to_owned(),
        }],
        statement_line: 0,
        lists: FxHashMap::default(),
        gaps: Vec::new(),
    };
    for pair in tokens.windows(2) {
        formatter.place(pair[0].node, pair[1]);
    }
    formatter.gaps
}

/// Whether a node holds statements or declarations.
pub(super) fn is_list(node: Node<'_>) -> bool {
    holds_declarations(node) || matches!(node.kind(), Kind::Block | Kind::SwitchBody | Kind::CaseClause)
}

fn holds_declarations(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::SourceFile | Kind::NamespaceBody | Kind::ClassBody)
}

/// The statement or declaration that a list is indented from.
fn owner_of(list: Node<'_>) -> Node<'_> {
    list.parent().filter(|&parent| !is_list(parent)).unwrap_or(list)
}

#[derive(Clone, Copy)]
struct Token<'t> {
    node: Node<'t>,
    role: Role<'t>,
}

#[derive(Clone, Copy)]
enum Role<'t> {
    /// It starts a statement, a declaration or a comment in a list.
    Item {
        item: Node<'t>,
        list: Node<'t>,
    },
    Open(Node<'t>),
    Close(Node<'t>),
    /// It starts the body of this `if` or loop, which has no braces.
    Branch(Node<'t>),
    /// The `else` of this `if`.
    Else(Node<'t>),
    /// It follows the macro of this declaration.
    AfterMacro(Node<'t>),
    Other,
}

/// Comments, directives and quoted literals count as one token each.
fn tokens<'t>(tree: &'t Tree<'t>) -> Vec<Token<'t>> {
    let is_whole = |node: Node<'_>| node.is_leaf() || node.kind().is_quoted() || node.kind().is_extra();
    let mut tokens = Vec::<Token<'t>>::new();
    for node in tree.root().walk(|node| !is_whole(node)).filter(|&node| is_whole(node) && !node.span().is_empty()) {
        let role = role_of(node, tokens.last().map(|token| token.node));
        tokens.push(Token { node, role });
        if node.kind().is_extra() || !matches!(role, Role::Item { .. } | Role::Branch(_)) {
            continue;
        }
        // The comments and directives before a statement on its line must stay there, so the first of them starts it.
        let mut first = tokens.len() - 1;
        while first > 0
            && tokens[first - 1].node.kind().is_extra()
            && !tree.text()[tokens[first - 1].node.end()..tokens[first].node.start()].contains('\n')
        {
            tokens[first].role = Role::Other;
            first -= 1;
        }
        tokens[first].role = role;
    }
    tokens
}

fn role_of<'t>(token: Node<'t>, previous: Option<Node<'t>>) -> Role<'t> {
    let starts_here = |node: &Node<'t>| node.start() == token.start() && node.parent().is_some();
    let outermost = token.and_ancestors().take_while(starts_here).last().unwrap_or(token);
    let Some(parent) = outermost.parent() else { return Role::Other };
    let is_branch = matches!(outermost.role(), Field::Body | Field::Consequence | Field::Alternative);
    let is_else_if = outermost.role() == Field::Alternative && outermost.is(Kind::IfStatement);
    if is_list(parent) && token.is_token("}") {
        Role::Close(parent)
    } else if parent.is(Kind::CaseClause) && (outermost.role() == Field::Value || token.is_token(":")) {
        Role::Other
    } else if is_list(parent) && !outermost.is(Kind::Token) {
        Role::Item { item: outermost, list: parent }
    } else if is_list(outermost) {
        Role::Open(outermost)
    } else if is_branch && !is_else_if && (parent.is(Kind::IfStatement) || parent.kind().is_loop()) {
        Role::Branch(parent)
    } else if token.is_token("else") {
        Role::Else(parent)
    } else if previous.is_some_and(ends_macro) {
        Role::AfterMacro(parent)
    } else {
        Role::Other
    }
}

fn ends_macro(token: Node<'_>) -> bool {
    token.is_token(")")
        && token.ancestors().take_while(|node| node.end() == token.end()).any(|node| node.is(Kind::Macro))
}

/// A line of the result.
struct PlacedLine<'a> {
    /// The offset of its first token.
    start: usize,
    /// The indentation of the line that the token was on, and the one that it has now.
    old: &'a str,
    new: String,
}

/// What is known of a list while its items are placed.
#[derive(Clone)]
struct List<'t> {
    /// Whether its braces and all its items get lines of their own, whatever lines they had.
    is_laid_out_anew: bool,
    item_indentation: String,
    /// Comments and directives do not count.
    last_item: Option<Node<'t>>,
}

/// What comes before a token.
enum Gap {
    /// Its line breaks stay. If there are any, its line moves as far as the placed line with this index has.
    Follow(usize),
    /// This many line breaks, and then this indentation.
    Break(usize, String),
    Space,
}

struct Formatter<'a, 't> {
    text: &'t str,
    lines: &'a Lines,
    map: &'a PositionMap,
    style: &'a Style<'a>,
    has_editor_code: bool,
    generated_rows: FxHashSet<usize>,
    placed: Vec<PlacedLine<'t>>,
    /// The index of the placed line that started the last statement.
    statement_line: usize,
    lists: FxHashMap<NodeId, List<'t>>,
    gaps: Vec<(Span, String)>,
}

impl<'t> Formatter<'_, 't> {
    fn place(&mut self, previous: Node<'t>, Token { node, role }: Token<'t>) {
        let span = Span::new(previous.start() + previous.text().trim_end().len(), node.start());
        let old = &self.text[span];
        if !old.trim_ascii().is_empty() {
            return;
        }
        let breaks = old.matches('\n').count();
        let is_directive_line = node.kind().is_directive() && breaks > 0;
        let gap = match role {
            Role::Item { item, list } => self.before_item(previous, node, item, list, breaks),
            Role::Open(list) => self.before_open(previous, list),
            Role::Close(list) => self.before_close(node, list, breaks),
            Role::Branch(owner) if self.must_move(previous, node, breaks) => Gap::Break(1, self.inside(owner)),
            Role::Else(owner) if breaks == 0 && self.must_break_else(previous, node) => {
                Gap::Break(1, self.beside(owner))
            }
            Role::AfterMacro(owner) if self.is_generated(previous) => Gap::Break(1, self.beside(owner)),
            Role::Branch(owner) | Role::Else(owner) => Gap::Follow(self.line_of(owner)),
            _ if breaks > 0 && self.is_generated_directive(previous) => {
                Gap::Break(1, self.deeper(&self.placed[self.statement_line].new))
            }
            Role::AfterMacro(_) | Role::Other => Gap::Follow(self.statement_line),
        };

        let old_indentation = self.lines.indentation(self.text, node.start());
        // A directive on a line of its own keeps its column.
        let keeps_column = is_directive_line && !self.text[node.end()..].starts_with("/**/");
        let (line_breaks, indentation) = match gap {
            Gap::Space => return self.replace(span, " ".to_owned()),
            Gap::Follow(_) if breaks == 0 || keeps_column => return,
            Gap::Follow(line) => {
                let line_breaks = &old[..self.lines.start(self.row(node)) - span.start];
                let blanks = &old[line_breaks.len()..];
                (line_breaks.to_owned(), self.moved(blanks, line))
            }
            Gap::Break(count, _) if keeps_column => (self.style.line_end.repeat(count), old_indentation.to_owned()),
            Gap::Break(count, indentation) => (self.style.line_end.repeat(count), indentation),
        };
        self.replace(span, line_breaks + &indentation);
        if keeps_column {
            return;
        }
        if !matches!(role, Role::Other) {
            self.statement_line = self.placed.len();
        }
        self.placed.push(PlacedLine { start: node.start(), old: old_indentation, new: indentation });
    }

    fn replace(&mut self, span: Span, new: String) {
        if self.text[span] != new {
            self.gaps.push((span, new));
        }
    }

    fn before_item(
        &mut self,
        previous: Node<'t>,
        first: Node<'t>,
        item: Node<'t>,
        list: Node<'t>,
        breaks: usize,
    ) -> Gap {
        let state = self.list(list);
        if item.kind().is_extra() && breaks == 0 {
            return Gap::Follow(self.statement_line);
        }
        if !item.kind().is_extra() {
            self.lists.insert(list.id(), List { last_item: Some(item), ..state.clone() });
        }
        let follows_generated = holds_declarations(list) && state.last_item.is_some_and(|last| self.is_generated(last));
        let follows_directly = follows_generated && (breaks == 0 || !previous.kind().is_extra());
        if !(state.is_laid_out_anew
            || follows_directly
            || self.is_generated(first)
            || self.must_move(previous, first, breaks))
        {
            return Gap::Follow(self.line_of(owner_of(list)));
        }

        let needs_blank_line = holds_declarations(list) && self.needs_blank_line(previous, item, state.last_item);
        let opens_group = self.is_generated_directive(previous) && !previous.text().starts_with("#endif");
        let follows_note = previous.is(Kind::Comment)
            && self.is_generated(previous)
            && !previous.text().starts_with(READABLE_APPENDIX);
        let count = if needs_blank_line {
            2
        } else if opens_group
            || follows_note
            || (previous.is_token("{") && (self.is_generated(previous) || self.is_generated(first)))
        {
            1
        } else {
            breaks.clamp(1, 2)
        };
        Gap::Break(count, state.item_indentation)
    }

    /// Generated functions and classes have blank lines around them, and so has each run of generated fields.
    fn needs_blank_line(&self, previous: Node<'t>, item: Node<'t>, last_item: Option<Node<'t>>) -> bool {
        if item.kind().is_directive() && !item.text().starts_with("#if") {
            return false;
        }
        // What starts the line after an `#if EDITOR` group counts as inside it.
        if previous.kind().is_extra() {
            return self.is_generated(previous) && previous.text().starts_with("#endif");
        }
        let Some(last) = last_item else { return false };
        let has_body = |node: Node<'_>| node.text().ends_with('}');
        match (self.is_generated(last), self.is_generated(item)) {
            (true, true) => has_body(last) || has_body(item) || item.is(Kind::Comment),
            (is_last_generated, is_generated) => is_last_generated != is_generated,
        }
    }

    fn before_open(&mut self, previous: Node<'t>, list: Node<'t>) -> Gap {
        let owner = owner_of(list);
        // One engine miscounts the lines after a class whose brace is on the next line, and `#if EDITOR` goes by lines.
        let must_stay = self.has_editor_code && owner.is(Kind::ClassDefinition) && self.is_generated(owner);
        if !self.list(list).is_laid_out_anew || (must_stay && !self.starts_line(list)) {
            Gap::Follow(self.line_of(owner))
        } else if self.style.is_allman || previous.kind().is_extra() {
            Gap::Break(1, self.beside(owner))
        } else {
            Gap::Space
        }
    }

    fn before_close(&mut self, brace: Node<'t>, list: Node<'t>, breaks: usize) -> Gap {
        let state = self.list(list);
        let follows_generated = holds_declarations(list) && state.last_item.is_some_and(|last| self.is_generated(last));
        if state.is_laid_out_anew || follows_generated || (breaks == 0 && self.is_on_generated_row(brace)) {
            Gap::Break(1, self.beside(owner_of(list)))
        } else {
            Gap::Follow(self.line_of(owner_of(list)))
        }
    }

    fn must_break_else(&self, previous: Node<'t>, keyword: Node<'t>) -> bool {
        self.is_on_generated_row(keyword) && (self.style.is_allman || !previous.is_token("}"))
    }

    /// Whether a statement shares a line with generated code, or has lost its indentation to a generated directive.
    fn must_move(&self, previous: Node<'t>, first: Node<'t>, breaks: usize) -> bool {
        if breaks == 0 { self.is_on_generated_row(first) } else { self.is_generated_directive(previous) }
    }

    /// Call this only once the list's owner has been placed.
    fn list(&mut self, list: Node<'t>) -> List<'t> {
        if let Some(known) = self.lists.get(&list.id()) {
            return known.clone();
        }
        let owner = owner_of(list);
        let is_root = list.parent().is_none();
        let is_lifted = owner.parent().is_some_and(holds_declarations) && self.is_generated(owner);
        let starts_with_code = list.children().skip(1).find(|child| !child.is(Kind::Comment));
        let shares_row = starts_with_code.is_some_and(|first| self.row(first) == self.row(list));
        let is_crowded = shares_row || !self.starts_line(owner);
        let is_laid_out_anew = !is_root
            && !list.is(Kind::CaseClause)
            && (self.is_generated(list) || is_lifted || (is_crowded && self.is_on_generated_row(list)));

        let own_item = list.parts().find(|&item| !self.is_generated(item) && self.starts_line(item));
        let item_indentation = match own_item {
            Some(item) if !is_laid_out_anew => {
                self.moved(self.lines.indentation(self.text, item.start()), self.line_of(owner))
            }
            _ if is_root => String::new(),
            _ => self.inside(owner),
        };
        let state = List { is_laid_out_anew, item_indentation, last_item: None };
        self.lists.insert(list.id(), state.clone());
        state
    }

    /// The index of the placed line that a node starts on.
    fn line_of(&self, node: Node<'_>) -> usize {
        self.placed.partition_point(|line| line.start <= node.start()) - 1
    }

    /// An indentation, moved as far as a placed line has been.
    fn moved(&self, indentation: &str, line: usize) -> String {
        let PlacedLine { old, new, .. } = &self.placed[line];
        match indentation.strip_prefix(old) {
            Some(rest) => format!("{new}{rest}"),
            None => indentation.to_owned(),
        }
    }

    fn beside(&self, node: Node<'_>) -> String {
        self.placed[self.line_of(node)].new.clone()
    }

    fn inside(&self, node: Node<'_>) -> String {
        self.deeper(&self.beside(node))
    }

    fn deeper(&self, indentation: &str) -> String {
        let level = if indentation.len() < WIDEST_INDENTATION { self.style.level } else { "" };
        format!("{indentation}{level}")
    }

    fn row(&self, node: Node<'_>) -> usize {
        self.lines.row(node.start())
    }

    fn starts_line(&self, node: Node<'_>) -> bool {
        self.lines.start(self.row(node)) + self.lines.indentation(self.text, node.start()).len() == node.start()
    }

    /// Whether the node's first token is generated.
    fn is_generated(&self, node: Node<'_>) -> bool {
        self.map.is_generated(node.start())
    }

    fn is_generated_directive(&self, node: Node<'_>) -> bool {
        node.kind().is_directive() && self.is_generated(node)
    }

    fn is_on_generated_row(&self, node: Node<'_>) -> bool {
        self.generated_rows.contains(&self.row(node))
    }
}
