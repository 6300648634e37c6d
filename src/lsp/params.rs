//! Reading a message's parameters into the protocol's types.
//!
//! Those types are strict, and clients are not: they leave out what the protocol requires, and pass on whatever other
//! servers gave them. A flaw in a part that the server can do without must not fail the whole message.

use gen_lsp_types as lsp;
use serde::Serialize;
use serde::de::{DeserializeOwned, Error};
use serde_json::{Map, Value};

use super::extensions::{CorrectRenameParams, DocumentParams, NamesParams};

pub(super) trait Params: DeserializeOwned {
    /// Makes readable the parts that the server can do without.
    fn mend(_params: &mut Value) -> serde_json::Result<()> {
        Ok(())
    }
}

pub(super) fn read<P: Params>(mut params: Value) -> serde_json::Result<P> {
    // The server reports no progress.
    if let Some(fields) = params.as_object_mut() {
        fields.remove("workDoneToken");
        fields.remove("partialResultToken");
    }
    P::mend(&mut params)?;
    serde_json::from_value(params)
}

impl Params for lsp::CodeAction {}
impl Params for lsp::DefinitionParams {}
impl Params for lsp::DidChangeTextDocumentParams {}
impl Params for lsp::DidChangeWatchedFilesParams {}
impl Params for lsp::DidChangeWorkspaceFoldersParams {}
impl Params for lsp::DidCloseTextDocumentParams {}
impl Params for lsp::DidOpenTextDocumentParams {}
impl Params for lsp::DidSaveTextDocumentParams {}
impl Params for lsp::DocumentSymbolParams {}
impl Params for lsp::ExecuteCommandParams {}
impl Params for lsp::HoverParams {}
impl Params for lsp::InlayHintParams {}
impl Params for lsp::PrepareRenameParams {}
impl Params for lsp::RenameParams {}
impl Params for lsp::SemanticTokensParams {}
impl Params for lsp::SemanticTokensRangeParams {}
impl Params for CorrectRenameParams {}
impl Params for DocumentParams {}
impl Params for NamesParams {}

/// Those of `shutdown`.
impl Params for () {
    fn mend(params: &mut Value) -> serde_json::Result<()> {
        *params = Value::Null;
        Ok(())
    }
}

impl Params for lsp::InitializedParams {
    fn mend(params: &mut Value) -> serde_json::Result<()> {
        *params = Map::new().into();
        Ok(())
    }
}

impl Params for lsp::InitializeParams {
    fn mend(params: &mut Value) -> serde_json::Result<()> {
        // Of a folder only the address is used, and one bad address must not lose the others.
        if let Some(Value::Array(folders)) = fields_of(params)?.get_mut("workspaceFolders") {
            folders.retain(|folder| is_readable::<lsp::Uri>(&folder["uri"]));
            for folder in folders {
                folder["name"] = "".into();
            }
        }
        *params = serde_json::to_value(salvage(params, Self::default())?)?;
        Ok(())
    }
}

impl Params for lsp::CodeActionParams {
    fn mend(params: &mut Value) -> serde_json::Result<()> {
        mend_context(params, lsp::CodeActionContext::default())
    }
}

impl Params for lsp::CompletionParams {
    fn mend(params: &mut Value) -> serde_json::Result<()> {
        let invoked =
            lsp::CompletionContext { trigger_kind: lsp::CompletionTriggerKind::Invoked, trigger_character: None };
        mend_context(params, invoked)
    }
}

impl Params for lsp::SignatureHelpParams {
    fn mend(params: &mut Value) -> serde_json::Result<()> {
        fields_of(params)?.remove("context");
        Ok(())
    }
}

impl Params for lsp::ReferenceParams {
    fn mend(params: &mut Value) -> serde_json::Result<()> {
        mend_context(params, lsp::ReferenceContext { include_declaration: true })
    }
}

fn mend_context<T: Serialize + DeserializeOwned>(params: &mut Value, defaults: T) -> serde_json::Result<()> {
    let context = fields_of(params)?.entry("context").or_insert(Value::Null);
    *context = serde_json::to_value(salvage(context, defaults)?)?;
    Ok(())
}

fn fields_of(params: &mut Value) -> serde_json::Result<&mut Map<String, Value>> {
    params.as_object_mut().ok_or_else(|| serde_json::Error::custom("expected an object"))
}

/// `defaults`, with as much of `sent` laid over it as can be read.
pub(super) fn salvage<T: Serialize + DeserializeOwned>(sent: &Value, defaults: T) -> serde_json::Result<T> {
    if let Ok(whole) = T::deserialize(sent) {
        return Ok(whole);
    }
    let mut kept = serde_json::to_value(defaults)?;
    keep_readable_fields::<T>(&mut kept, &[], sent);
    serde_json::from_value(kept)
}

/// Copies the fields of `sent` to the object at `path` in `kept`, but for those that would stop `kept` being a `T`.
fn keep_readable_fields<T: DeserializeOwned>(kept: &mut Value, path: &[&str], sent: &Value) {
    let Value::Object(fields) = sent else { return };
    for (name, value) in fields {
        let path = [path, &[name.as_str()]].concat();
        if set_if_readable::<T>(kept, &path, value.clone()) {
            continue;
        }
        // The flaw may be in just one of its items or fields.
        if let Value::Array(items) = value {
            let mut items = items.clone();
            items.retain(|item| is_readable::<T>(&with(kept, &path, vec![item.clone()].into())));
            set_if_readable::<T>(kept, &path, items.into());
        } else if value.is_object() && set_if_readable::<T>(kept, &path, Map::new().into()) {
            keep_readable_fields::<T>(kept, &path, value);
        }
    }
}

fn set_if_readable<T: DeserializeOwned>(kept: &mut Value, path: &[&str], value: Value) -> bool {
    let changed = with(kept, path, value);
    if !is_readable::<T>(&changed) {
        return false;
    }
    *kept = changed;
    true
}

/// A copy of `object` that has `value` at `path`.
fn with(object: &Value, path: &[&str], value: Value) -> Value {
    let mut copy = object.clone();
    *path.iter().fold(&mut copy, |object, name| &mut object[name]) = value;
    copy
}

fn is_readable<T: DeserializeOwned>(value: &Value) -> bool {
    T::deserialize(value).is_ok()
}
