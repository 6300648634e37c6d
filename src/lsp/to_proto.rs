//! The editor API's answers in the protocol's terms.

use std::collections::HashMap;
use std::ops::Range;

use gen_lsp_types::{self as lsp, CodeActionKind, Uri};

use super::client::Client;
use super::extensions::{APPLY_EDIT, OPEN_EXPANSION};
use super::positions::Positions;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::ide::{
    Action, ActionKind, Completion, CompletionKind, Highlight, Hover, InlayHint, Refusal, Signature, SignatureHelp,
    Symbol, SymbolKind, Unit,
};

pub(super) fn position_encoding(unit: Unit) -> lsp::PositionEncodingKind {
    match unit {
        Unit::Utf8 => lsp::PositionEncodingKind::UTF8,
        Unit::Utf16 => lsp::PositionEncodingKind::UTF16,
        Unit::Utf32 => lsp::PositionEncodingKind::UTF32,
    }
}

pub(super) fn location(positions: &Positions<'_>, uri: &Uri, range: &Range<usize>) -> lsp::Location {
    lsp::Location { uri: uri.clone(), range: positions.range(range) }
}

pub(super) fn text_edit(positions: &Positions<'_>, edit: &TextEdit) -> lsp::TextEdit {
    lsp::TextEdit { range: positions.range(&edit.range), new_text: edit.text.clone() }
}

pub(super) fn workspace_edit(positions: &Positions<'_>, uri: &Uri, edits: &[TextEdit]) -> lsp::WorkspaceEdit {
    let edits = edits.iter().map(|edit| text_edit(positions, edit)).collect();
    lsp::WorkspaceEdit { changes: Some(HashMap::from([(uri.clone(), edits)])), ..Default::default() }
}

pub(super) fn diagnostic(
    positions: &Positions<'_>,
    uri: &Uri,
    diagnostic: &Diagnostic,
    client: Client,
) -> lsp::Diagnostic {
    let severity =
        if diagnostic.is_error() { lsp::DiagnosticSeverity::Error } else { lsp::DiagnosticSeverity::Warning };
    let related = diagnostic.related.iter().map(|related| lsp::DiagnosticRelatedInformation {
        location: location(positions, uri, &related.range),
        message: related.message.clone(),
    });
    let tags = if diagnostic.code == Code::UnusedCapture { vec![lsp::DiagnosticTag::Unnecessary] } else { Vec::new() };
    lsp::Diagnostic {
        range: positions.range(&diagnostic.range),
        severity: Some(severity),
        code: Some(lsp::Code::String(diagnostic.code.as_str().to_owned())),
        source: Some("asl".to_owned()),
        message: lsp::Message::String(format!("{}\nhelp: {}", diagnostic.message, diagnostic.help)),
        related_information: client.takes_related_information.then(|| related.collect()),
        tags: client.takes_diagnostic_tags.then_some(tags),
        ..Default::default()
    }
}

pub(super) fn hover(positions: &Positions<'_>, hover: Hover, client: Client) -> lsp::Hover {
    let contents = if client.takes_markdown {
        lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: hover.text }
    } else {
        lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: hover.plain_text }
    };
    lsp::Hover { contents: contents.into(), range: Some(positions.range(&hover.range)) }
}

pub(super) fn signature_help(help: SignatureHelp, client: Client) -> lsp::SignatureHelp {
    let signature = |Signature { label, parameters }| {
        let positions = Positions::new(&label, client.unit());
        let parameter = |range: Range<usize>| {
            let label = if client.takes_parameter_offsets {
                lsp::ParameterInformationLabel::Tuple((positions.width(0..range.start), positions.width(0..range.end)))
            } else {
                lsp::ParameterInformationLabel::String(label[range].to_owned())
            };
            lsp::ParameterInformation { label, documentation: None }
        };
        let parameters = Some(parameters.into_iter().map(parameter).collect());
        lsp::SignatureInformation { label, parameters, ..Default::default() }
    };
    lsp::SignatureHelp {
        signatures: help.signatures.into_iter().map(signature).collect(),
        active_signature: Some(help.likeliest as u32),
        active_parameter: Some(lsp::ActiveParameter::Int(help.argument as u32)),
    }
}

pub(super) fn inlay_hint(positions: &Positions<'_>, hint: &InlayHint) -> lsp::InlayHint {
    lsp::InlayHint {
        position: positions.position(hint.offset),
        label: lsp::Label::String(hint.text.trim().to_owned()),
        kind: Some(lsp::InlayHintKind::Type),
        padding_left: Some(hint.text.starts_with(' ')),
        padding_right: Some(hint.text.ends_with(' ')),
        text_edits: None,
        tooltip: None,
        data: None,
    }
}

/// `rank` is its place in the list, which clients would otherwise sort by label.
pub(super) fn completion(
    positions: &Positions<'_>,
    rank: usize,
    completion: &Completion,
    takes_snippets: bool,
) -> lsp::CompletionItem {
    let is_lambda = completion.kind == CompletionKind::Lambda;
    let mut edit = text_edit(positions, &completion.edit);
    let mut format = lsp::InsertTextFormat::PlainText;
    if is_lambda && takes_snippets {
        // Clients indent a snippet's later lines themselves.
        let head = edit.new_text.lines().next().unwrap_or_default();
        let (_, tail) = edit.new_text.rsplit_once('}').unwrap_or_default();
        let (arguments, closers) = tail.split_at(tail.find([')', ';']).unwrap_or(tail.len()));
        let stops = arguments.split(", ").enumerate().skip(1).map(|(stop, name)| format!(", ${{{stop}:{name}}}"));
        edit.new_text = format!("{head}\n\t$0\n}}{}{closers}", stops.collect::<String>());
        format = lsp::InsertTextFormat::Snippet;
    }
    // Hazelight's extension sorts members under `a` to `k`, and digits come before all that it has.
    let group = if completion.kind == CompletionKind::Algorithm { "y" } else { "" };
    lsp::CompletionItem {
        label: completion.label.clone(),
        kind: Some(match completion.kind {
            CompletionKind::Variable | CompletionKind::NewName => lsp::CompletionItemKind::Variable,
            CompletionKind::Lambda => lsp::CompletionItemKind::Snippet,
            CompletionKind::Field => lsp::CompletionItemKind::Field,
            CompletionKind::Method | CompletionKind::Algorithm => lsp::CompletionItemKind::Method,
            CompletionKind::Specifier | CompletionKind::Keyword => lsp::CompletionItemKind::Keyword,
        }),
        detail: Some(completion.detail.clone().unwrap_or_default()),
        sort_text: Some(format!("{group}{rank:05}")),
        // Once more than `[]` is typed, Enter must start the body's line, and not accept the whole lambda.
        filter_text: is_lambda.then(|| "[]".to_owned()),
        preselect: completion.is_preferred.then_some(true),
        text_edit: Some(edit.into()),
        insert_text_format: Some(format),
        additional_text_edits: Some(completion.other_edits.iter().map(|edit| text_edit(positions, edit)).collect()),
        ..Default::default()
    }
}

pub(super) fn symbols(positions: &Positions<'_>, symbols: &[Symbol]) -> Vec<lsp::DocumentSymbol> {
    symbols.iter().map(|each| symbol(positions, each)).collect()
}

#[expect(deprecated, reason = "the type has no default, so its field `deprecated` must be named")]
fn symbol(positions: &Positions<'_>, symbol: &Symbol) -> lsp::DocumentSymbol {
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
    lsp::DocumentSymbol {
        name: symbol.name.clone(),
        kind,
        range: positions.range(&symbol.range),
        selection_range: positions.range(&symbol.name_range),
        children: Some(symbols(positions, &symbol.children)),
        detail: None,
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the type has no default, so its field `deprecated` must be named")]
pub(super) fn flattened(
    uri: &Uri,
    symbols: Vec<lsp::DocumentSymbol>,
    container: Option<&str>,
) -> Vec<lsp::SymbolInformation> {
    let mut flat = Vec::new();
    for lsp::DocumentSymbol { name, kind, range, children, .. } in symbols {
        let inner = flattened(uri, children.unwrap_or_default(), Some(&name));
        let base_symbol_information =
            lsp::BaseSymbolInformation { name, kind, tags: None, container_name: container.map(str::to_owned) };
        let location = lsp::Location { uri: uri.clone(), range };
        flat.push(lsp::SymbolInformation { location, base_symbol_information, deprecated: None });
        flat.extend(inner);
    }
    flat
}

pub(super) fn quick_fix(
    positions: &Positions<'_>,
    uri: &Uri,
    mended: &Diagnostic,
    fix: &Fix,
    client: Client,
) -> lsp::CodeAction {
    lsp::CodeAction {
        title: fix.title.clone(),
        kind: Some(CodeActionKind::QuickFix),
        is_preferred: client.takes_preferred_actions.then_some(fix.is_safe),
        diagnostics: Some(vec![diagnostic(positions, uri, mended, client)]),
        edit: Some(workspace_edit(positions, uri, &fix.edits)),
        ..Default::default()
    }
}

/// Stating a type is a quick fix where there is an `unknown_type` for it to mend.
pub(super) fn refactoring(
    positions: &Positions<'_>,
    uri: &Uri,
    action: &Action,
    unknown_type: Option<&Diagnostic>,
    client: Client,
) -> lsp::CodeAction {
    let mended = unknown_type.filter(|_| action.kind == ActionKind::StateType);
    lsp::CodeAction {
        title: action.title.clone(),
        kind: Some(action_kind(action.kind, unknown_type)),
        diagnostics: Some(mended.iter().map(|mended| diagnostic(positions, uri, mended, client)).collect()),
        edit: Some(workspace_edit(positions, uri, &action.edits)),
        ..Default::default()
    }
}

pub(super) fn action_kind(kind: ActionKind, unknown_type: Option<&Diagnostic>) -> CodeActionKind {
    match kind {
        ActionKind::StateType if unknown_type.is_some() => CodeActionKind::QuickFix,
        ActionKind::StateType => CodeActionKind::RefactorRewrite,
        ActionKind::InlineHandler => CodeActionKind::RefactorInline,
        ActionKind::ExtractHandler | ActionKind::ExtractMethod => CodeActionKind::RefactorExtract,
        ActionKind::AddCaptures | ActionKind::RemoveCaptures => CodeActionKind::QuickFix,
        // These may change what the program does, so they are not under `source.fixAll`.
        ActionKind::AddCapturesToFile => CodeActionKind::Custom("source.addMissingCaptures".into()),
        ActionKind::RemoveCapturesFromFile => CodeActionKind::Custom("source.removeUnusedCaptures".into()),
    }
}

pub(super) fn refusal(Refusal { title, kind, reason }: Refusal) -> lsp::CodeAction {
    let disabled = Some(lsp::CodeActionDisabled { reason });
    lsp::CodeAction { title, kind: Some(action_kind(kind, None)), disabled, ..Default::default() }
}

/// There is none for an edit if the client would not apply it.
pub(super) fn as_command(action: lsp::CodeAction, client: Client) -> Option<lsp::Command> {
    let Some(edit) = action.edit.filter(|_| client.applies_edits) else { return action.command };
    let arguments = Some(vec![serde_json::to_value(edit).ok()?]);
    Some(lsp::Command { title: action.title, command: APPLY_EDIT.to_owned(), arguments, tooltip: None })
}

pub(super) fn show_expansion(uri: &Uri, cursor: lsp::Position) -> lsp::CodeAction {
    const TITLE: &str = "Show the expansion of this file";
    let command = lsp::Command {
        title: TITLE.to_owned(),
        command: OPEN_EXPANSION.to_owned(),
        arguments: Some(vec![uri.as_str().into(), serde_json::json!(cursor)]),
        tooltip: None,
    };
    lsp::CodeAction {
        title: TITLE.to_owned(),
        kind: Some(CodeActionKind::Source),
        command: Some(command),
        ..Default::default()
    }
}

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

/// A part of a highlight's name, and its token modifier. A modifier's bit is its index here.
const MODIFIERS: [(&str, &str); 3] = [(".capture", "captured"), (".lambda", "lambda"), (".shared", "shared")];

pub(super) fn token_legend() -> lsp::SemanticTokensLegend {
    let mut token_types: Vec<_> = TOKENS.iter().map(|&(_, ty)| ty.to_owned()).collect();
    token_types.sort_unstable();
    token_types.dedup();
    lsp::SemanticTokensLegend {
        token_types,
        token_modifiers: MODIFIERS.map(|(_, modifier)| modifier.to_owned()).into(),
    }
}

/// Each token is placed from the one before, and none spans lines.
pub(super) fn semantic_tokens(positions: &Positions<'_>, highlights: &[Highlight]) -> lsp::SemanticTokens {
    let legend = token_legend();
    let mut data = Vec::new();
    let mut last = lsp::Position::default();
    for Highlight { range, name } in highlights {
        let Some(token_type) = token_type(name, &legend) else { continue };
        let mut offset = range.start;
        for line in positions.text()[range.clone()].split(['\n', '\r']) {
            if !line.is_empty() {
                let start = positions.position(offset);
                data.push(lsp::SemanticToken {
                    delta_line: start.line - last.line,
                    delta_start: if start.line == last.line {
                        start.character - last.character
                    } else {
                        start.character
                    },
                    length: positions.width(offset..offset + line.len()),
                    token_type,
                    token_modifiers_bitset: token_modifiers(name),
                });
                last = start;
            }
            offset += line.len() + 1;
        }
    }
    lsp::SemanticTokens { result_id: None, data }
}

fn token_type(highlight: &str, legend: &lsp::SemanticTokensLegend) -> Option<u32> {
    let (_, wanted) = TOKENS.iter().find(|(prefix, _)| highlight.starts_with(prefix))?;
    Some(legend.token_types.iter().position(|ty| ty == wanted)? as u32)
}

fn token_modifiers(highlight: &str) -> u32 {
    let present = MODIFIERS.iter().enumerate().filter(|(_, (part, _))| highlight.contains(part));
    present.map(|(index, _)| 1 << index).sum()
}
