//! How a declaration is shown, including those that the engine makes and no source has.

use crate::analysis::{Context, Word};
use crate::symbols::{DeclaringFile, DelegateKind, ItemKind, Member, Signature, Symbol, Type};
use crate::syntax::Script;

pub(super) fn owning() -> Word {
    let meaning = "A delegate of this type keeps its closure alive, and nothing else does. Blueprints cannot bind it.";
    Word { name: "owning", form: "owning".to_owned(), meaning }
}

/// The methods that the engine gives to an event or a delegate.
pub(super) fn delegate_methods<'t>(cx: &Context<'_, 't>, receiver: &Type<'t>) -> Vec<Word> {
    let Some(delegate) = receiver.delegate() else { return Vec::new() };
    let Some(signature) = cx.file.symbols.signature(&delegate.into()) else { return Vec::new() };
    let signature = signature.map(|ty| cx.spell(ty));
    let method = |result: &str, name, parameters: &str, meaning| Word {
        name,
        form: format!("{result} {name}{parameters}"),
        meaning,
    };
    let (result, parameters) = (signature.result.to_string(), signature.parameter_list());
    let pair = "(UObject Object, FName FunctionName)";
    let mut methods = match delegate.delegate_kind() {
        Some(DelegateKind::Event) => vec![
            method(&result, "Broadcast", &parameters, "Calls every bound function."),
            method("void", "AddUFunction", pair, "Binds a named function."),
            method("void", "Unbind", pair, "Unbinds a named function."),
            method("void", "UnbindObject", "(UObject Object)", "Unbinds every function of an object."),
        ],
        Some(DelegateKind::Delegate) => vec![
            method(&result, "Execute", &parameters, "Calls the bound function. Throws if none is bound."),
            method(&result, "ExecuteIfBound", &parameters, "Calls the bound function, if there is one."),
            method("void", "BindUFunction", pair, "Binds a named function, and replaces any earlier binding."),
            method("UObject", "GetUObject", "()", "The object that is bound."),
            method("FName", "GetFunctionName", "()", "The name of the function that is bound."),
        ],
        Some(DelegateKind::Funcdef) | None => return Vec::new(),
    };
    methods.push(method("bool", "IsBound", "()", "Whether anything is bound."));
    methods.push(method("void", "Clear", "()", "Unbinds everything."));
    methods
}

/// With a template's arguments filled in. `defaults` are shown after the parameters that have one.
pub(super) fn declaration_of<'t>(
    cx: &Context<'_, 't>,
    member: &Member<'t>,
    defaults: &[Option<String>],
) -> Option<String> {
    let (symbol, symbols) = (member.symbol, cx.file.symbols);
    let signature = || Some(with_defaults(symbols.signature(member)?.map(|ty| cx.spell(ty)), defaults));
    Some(match &symbol.item.kind {
        ItemKind::Variable(ty) | ItemKind::VirtualProperty(ty) => {
            format!("{} {}", cx.spell(&symbols.resolve_for(member, ty)), symbol.path())
        }
        ItemKind::Function { is_const, .. } => {
            let (signature, attribute) = (signature()?, if *is_const { " const" } else { "" });
            format!("{} {}{}{attribute}", signature.result, symbol.path(), signature.parameter_list())
        }
        ItemKind::Delegate { .. } => {
            let specifier = if symbol.is_owning_delegate() { " owning" } else { "" };
            format!("{} {}{}{specifier}", signature()?.result, symbol.path(), signature()?.parameter_list())
        }
        ItemKind::Constructor(_) => format!("{}{}", symbol.name, signature()?.parameter_list()),
        ItemKind::Class(class) => format!("{} {}", if class.is_struct { "struct" } else { "class" }, symbol.path()),
        ItemKind::Enum { .. } => format!("enum {}", symbol.path()),
        ItemKind::Typedef(ty) => format!("typedef {ty} {}", symbol.path()),
        ItemKind::Destructor => return None,
    })
}

fn with_defaults(mut signature: Signature, defaults: &[Option<String>]) -> Signature {
    for (parameter, default) in signature.parameters.iter_mut().zip(defaults) {
        if let Some(default) = default {
            parameter.name += &format!(" = {default}");
        }
    }
    signature
}

/// The comment directly above a declaration in a script, without its marks.
pub(super) fn documentation(cx: &Context<'_, '_>, symbol: Symbol<'_>) -> Option<String> {
    if !symbol.is_from_script() {
        return None;
    }
    match cx.file.symbols.locate(symbol, &symbol.name, cx.file.text)? {
        (None, name) => comment_above(cx.file.script, name.start),
        (Some(DeclaringFile::Script(path)), name) => {
            comment_above(&Script::new(cx.file.symbols.text_of(&path).into()), name.start)
        }
        (Some(DeclaringFile::Declarations(_)), _) => None,
    }
}

fn comment_above(script: &Script<'_>, offset: usize) -> Option<String> {
    let gap = script.gap_before(script.outline.at(offset)?);
    let mut text = script.text[gap].trim_end_matches([' ', '\t']);
    // A comment on the line of the declaration before belongs to that one.
    if gap.start > 0 {
        text = text.split_once('\n')?.1;
    }
    let mut lines: Vec<_> = text.lines().map(str::trim).collect();
    let first = if lines.last()?.ends_with("*/") {
        lines.iter().rposition(|line| line.starts_with("/*"))?
    } else {
        lines.iter().rposition(|line| !line.starts_with("//")).map_or(0, |other| other + 1)
    };
    lines.drain(..first);
    let words = lines.iter().map(|line| line.trim_end_matches("*/").trim_start_matches(['/', '*']).trim());
    let comment = words.collect::<Vec<_>>().join("\n").trim().to_owned();
    if comment.is_empty() { None } else { Some(comment) }
}
