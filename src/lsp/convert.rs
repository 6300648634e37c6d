//! The editor API's answers in the protocol's terms.

use std::ops::Range;

use gen_lsp_types::{self as lsp, Uri};
use serde_json::{Value, json};

use crate::diagnostic::{Code, Diagnostic, TextEdit};
use crate::ide::positions::Rows;
use crate::ide::{Completion, CompletionKind, Document, Highlight, Point, Symbol, SymbolKind, Unit};

/// The start of a highlight's name, and its token type. The first that fits wins.
const TOKENS: &[(&str, &str)] = &[
    ("variable.parameter", "parameter"),
    ("variable.builtin", "keyword"),
    ("variable", "variable"),
    ("property", "property"),
    ("type", "type"),
    ("constructor", "type"),
    ("module", "namespace"),
    ("function.method", "method"),
    ("function", "function"),
    ("constant.builtin", "keyword"),
    ("constant", "enumMember"),
    ("boolean", "keyword"),
    ("keyword.directive", "macro"),
    ("keyword", "keyword"),
    ("attribute", "decorator"),
    ("comment", "comment"),
    ("string", "string"),
    ("character", "string"),
    ("number", "number"),
    ("operator", "operator"),
];

pub(super) const TOKEN_MODIFIERS: [&str; 2] = ["captured", "lambda"];

pub(super) fn token_types() -> Vec<&'static str> {
    let mut types: Vec<_> = TOKENS.iter().map(|&(_, ty)| ty).collect();
    types.sort_unstable();
    types.dedup();
    types
}

pub(super) fn offset_of(document: &Document, position: lsp::Position, unit: Unit) -> usize {
    document.offset(Point { line: position.line as usize, column: position.character as usize }, unit)
}

pub(super) fn span_of(document: &Document, range: lsp::Range, unit: Unit) -> Range<usize> {
    let (start, end) = (offset_of(document, range.start, unit), offset_of(document, range.end, unit));
    start.min(end)..start.max(end)
}

/// A text, and how the client counts in it.
pub(super) struct Text<'a> {
    pub code: &'a str,
    pub rows: &'a Rows,
    /// How many bytes before `code` the offsets count too.
    pub skipped: usize,
    pub unit: Unit,
}

impl<'a> Text<'a> {
    pub fn of(document: &'a Document, unit: Unit) -> Self {
        Self { code: document.text(), rows: &document.rows, skipped: 0, unit }
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let Point { line, column } = self.rows.point(self.code, offset.saturating_sub(self.skipped), self.unit);
        lsp::Position { line: line as u32, character: column as u32 }
    }

    pub fn range(&self, range: &Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    pub fn edit(&self, edit: &TextEdit) -> lsp::TextEdit {
        lsp::TextEdit { range: self.range(&edit.range), new_text: edit.text.clone() }
    }

    pub fn workspace_edit(&self, uri: &Uri, edits: &[TextEdit]) -> Value {
        json!({ "changes": { uri.as_str(): edits.iter().map(|edit| self.edit(edit)).collect::<Vec<_>>() } })
    }

    pub fn diagnostic(&self, uri: &Uri, diagnostic: &Diagnostic) -> Value {
        const UNNECESSARY: u8 = 1;
        let related = diagnostic.related.iter();
        let related = related.map(|related| json!({ "location": { "uri": uri, "range": self.range(&related.range) }, "message": related.message }));
        json!({
            "range": self.range(&diagnostic.range),
            "severity": if diagnostic.is_error() { 1 } else { 2 },
            "code": diagnostic.code.as_str(),
            "source": "asl",
            "message": format!("{}\nhelp: {}", diagnostic.message, diagnostic.help),
            "relatedInformation": related.collect::<Vec<_>>(),
            "tags": Vec::from_iter((diagnostic.code == Code::UnusedCapture).then_some(UNNECESSARY)),
        })
    }

    pub fn completion(&self, index: usize, completion: &Completion, takes_snippets: bool) -> Value {
        let is_lambda = completion.kind == CompletionKind::Lambda;
        let mut edit = self.edit(&completion.edit);
        if is_lambda && takes_snippets {
            // Clients indent a snippet's later lines themselves.
            let head = edit.new_text.lines().next().unwrap_or_default();
            edit.new_text = format!("{head}\n\t$0\n}}");
        }
        json!({
            "label": completion.label,
            "kind": if is_lambda { lsp::CompletionItemKind::Snippet } else { lsp::CompletionItemKind::Variable },
            "detail": completion.detail.as_deref().unwrap_or_default(),
            "sortText": format!("{index:04}"),
            "textEdit": edit,
            "insertTextFormat": if is_lambda && takes_snippets { lsp::InsertTextFormat::Snippet } else { lsp::InsertTextFormat::PlainText },
            "additionalTextEdits": completion.other_edits.iter().map(|edit| self.edit(edit)).collect::<Vec<_>>(),
        })
    }

    pub fn symbol(&self, symbol: &Symbol) -> Value {
        let kind = match symbol.kind {
            SymbolKind::Namespace => lsp::SymbolKind::Namespace,
            SymbolKind::Class => lsp::SymbolKind::Class,
            SymbolKind::Struct => lsp::SymbolKind::Struct,
            SymbolKind::Interface => lsp::SymbolKind::Interface,
            SymbolKind::Enum => lsp::SymbolKind::Enum,
            SymbolKind::Enumerator => lsp::SymbolKind::EnumMember,
            SymbolKind::Delegate => lsp::SymbolKind::Event,
            SymbolKind::Function | SymbolKind::Lambda => lsp::SymbolKind::Function,
            SymbolKind::Method => lsp::SymbolKind::Method,
            SymbolKind::Constructor => lsp::SymbolKind::Constructor,
            SymbolKind::Field => lsp::SymbolKind::Field,
            SymbolKind::Variable => lsp::SymbolKind::Variable,
        };
        let children: Vec<_> = symbol.children.iter().map(|child| self.symbol(child)).collect();
        json!({ "name": symbol.name, "kind": kind, "range": self.range(&symbol.range), "selectionRange": self.range(&symbol.name_range), "children": children })
    }

    /// Five numbers for each token, each placed from the one before. No token spans lines.
    pub fn semantic_tokens(&self, highlights: &[Highlight]) -> Vec<u32> {
        let (types, mut data) = (token_types(), Vec::new());
        let (mut last, mut last_offset) = (lsp::Position::default(), 0);
        for Highlight { range, name } in highlights {
            let Some(ty) = TOKENS
                .iter()
                .find(|(prefix, _)| name.starts_with(prefix))
                .and_then(|(_, ty)| types.binary_search(ty).ok())
            else {
                continue;
            };
            let modifiers = u32::from(name.ends_with(".capture")) | u32::from(name.ends_with(".lambda")) << 1;
            let mut offset = range.start;
            for line in self.code[range.clone()].split(['\n', '\r']) {
                if !line.is_empty() {
                    // Counting from the last token keeps a very long line linear.
                    let between = &self.code[last_offset..offset];
                    let start = if between.contains(['\n', '\r']) {
                        self.position(offset)
                    } else {
                        lsp::Position { character: last.character + self.width(between), ..last }
                    };
                    let column = start.character - if start.line == last.line { last.character } else { 0 };
                    data.extend([start.line - last.line, column, self.width(line), ty as u32, modifiers]);
                    (last, last_offset) = (start, offset);
                }
                offset += line.len() + 1;
            }
        }
        data
    }

    fn width(&self, text: &str) -> u32 {
        text.chars().map(|character| self.unit.width(character) as u32).sum()
    }
}
