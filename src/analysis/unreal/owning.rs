//! The declaration of an owning delegate.
//!
//! ```angelscript
//! delegate void FStep(int Frame) owning;
//! ```
//!
//! It is lowered to a struct, so it must stand where a struct can, and Blueprints cannot bind it.

use super::taken_apart::script_taking_apart;
use super::usage::Usage;
use crate::analysis::context::File;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::DeclaringFile;
use crate::syntax::ast::{Delegate, View, text_of};
use crate::syntax::{Container, DeclarationId, Fact, Kind, scan_facts};
use crate::text::Span;

/// What is wrong with the declaration itself. `specifier` is its `owning`.
pub(crate) fn check_declaration(
    file: File<'_>,
    id: DeclarationId,
    delegate: Delegate<'_>,
    specifier: Span,
) -> Option<Diagnostic> {
    let outline = &file.script.outline;
    let defaults = || delegate.parameters().filter_map(|parameter| parameter.default());
    let (message, help) = match outline.holder_of(&outline.declarations[id]) {
        _ if text_of(delegate.keyword()) != "delegate" => (
            "only a `delegate` can be owning",
            "remove `owning`; to own several lambdas, store owning delegates in an array",
        ),
        Some(holder) if holder != Container::Namespace => {
            ("an owning delegate cannot be declared inside a class", "move the declaration above the class")
        }
        _ if delegate.parameters().any(|parameter| parameter.name().is_none()) => {
            ("each parameter of an owning delegate needs a name", "name the parameters")
        }
        _ if delegate.node.subtree().any(|node| node.kind().is_directive()) => (
            "a directive is not allowed inside the declaration of an owning delegate",
            "put the `#if` around the whole declaration",
        ),
        _ if defaults()
            .any(|value| value.text().contains('\n') || value.subtree().any(|node| node.is(Kind::Comment))) =>
        {
            (
                "a default argument of an owning delegate must be one line with no comment",
                "declare a constant for the value",
            )
        }
        _ => return None,
    };
    Some(Diagnostic::new(Code::MisusedOwning, specifier, message, help))
}

/// Refuses an owning delegate that some script offers to Blueprints.
pub(crate) fn check_blueprint_use(file: File<'_>, name: &str, specifier: Span) -> Option<Diagnostic> {
    let place = Usage::new(file).place_in_blueprint_head(name)?;
    let message = format!("Blueprints cannot bind an owning delegate, but `{place}` exposes `{name}` to Blueprints");
    let help = "remove `owning`, or remove the specifier that exposes the delegate, such as \
         `BlueprintCallable` or `BlueprintReadWrite`";
    let mut error = Diagnostic::new(Code::MisusedOwning, specifier, message, help);
    let mut own_uses = Vec::new();
    scan_facts(file.text.as_bytes(), |fact, offset| {
        if fact == Fact::InBlueprintHead(name.as_bytes()) {
            own_uses.push(Span::new(offset, offset + name.len()));
        }
    });
    if let Some(&first) = own_uses.first() {
        error = error.with_related(first, "exposed to Blueprints here");
    }
    Some(error)
}

/// Warns that an owning delegate cannot be what keeps its closures.
pub(crate) fn check_taking_apart(file: File<'_>, name: &str, specifier: Span) -> Option<Diagnostic> {
    let place = Usage::new(file).place_of_taking_apart(&script_taking_apart(file, name)?);
    let message =
        format!("`owning` has no effect, because `{place}` binds another function to the object of a `{name}`");
    let help = "on that line, bind a lambda that captures the delegate and calls it";
    Some(Diagnostic::new(Code::AvoidableLeak, specifier, message, help))
}

/// The help that says to make a delegate owning. There is a fix too if this script declares it.
pub(super) fn advice(file: File<'_>, delegate: &str) -> (String, Option<Fix>) {
    let help = format!("write `owning` after the parameters of `{delegate}`");
    let symbol = file.symbols.global_type(delegate).declaration();
    let located = symbol.and_then(|symbol| file.symbols.locate(symbol, &symbol.name, file.text));
    match located {
        Some((None, name)) => (format!("{help}, so that the delegate owns the closure"), fix(file, delegate, name)),
        Some((Some(DeclaringFile::Script(path)), _)) => {
            (format!("{help} in `{path}`, so that the delegate owns the closure"), None)
        }
        _ => (help, None),
    }
}

/// It is never safe, as a Blueprint or C++ that `asl` cannot see may bind the delegate.
fn fix(file: File<'_>, delegate: &str, name: Span) -> Option<Fix> {
    let parsed = file.script.parse(file.script.outline.at(name.start)?).ok()?;
    let end = parsed.tree.root().subtree().find_map(Delegate::of)?.parameter_list()?.end();
    Some(Fix::suggestion(format!("Make `{delegate}` owning"), [TextEdit::insert(end, " owning")]))
}
