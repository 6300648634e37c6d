//! The JSON in which a running editor describes its types.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::declarations::{ApiDeclarations, Owner};
use super::function::{Function, Parameter};

/// The keys are types, or `__` and a namespace or an enum. A key may come again in a later chunk.
pub(super) type Chunk = BTreeMap<String, Entry>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entry {
    /// The type comes first, before flags and documentation.
    properties: BTreeMap<String, Vec<Value>>,
    methods: Vec<Method>,
    inherits: Option<String>,
    supertype: Option<String>,
    subtypes: Vec<String>,
    is_struct: bool,
    is_enum: bool,
    is_event: bool,
    is_delegate: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Method {
    name: String,
    #[serde(rename = "return")]
    result: String,
    args: Vec<Argument>,
    #[serde(rename = "const")]
    is_const: bool,
    is_property: Option<bool>,
    is_constructor: bool,
    output_type_index: Option<i32>,
    meta: Option<BTreeMap<String, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Argument {
    #[serde(rename = "type")]
    ty: String,
    name: String,
    default: Option<String>,
}

pub(super) fn add(api: &mut ApiDeclarations, chunk: &Chunk) {
    for (key, entry) in chunk {
        match key.strip_prefix("__") {
            Some(name) if entry.is_enum => {
                let values: Vec<_> = entry.properties.keys().map(String::as_str).collect();
                api.add_global(name, format!("enum {name} {{ {} }}", values.join(", ")));
            }
            Some("") => add_members(api, &Owner::Global, entry),
            Some(name) => add_members(api, &Owner::Namespace(name.to_owned()), entry),
            None => add_type(api, key.split('<').next().unwrap_or(key), entry),
        }
    }
}

fn add_type(api: &mut ApiDeclarations, name: &str, entry: &Entry) {
    let method = |name: &str| entry.methods.iter().find(|method| method.name == name);
    let kinds = [
        ("event", entry.is_event, "Broadcast", "AddUFunction"),
        ("delegate", entry.is_delegate, "ExecuteIfBound", "BindUFunction"),
    ];
    for (keyword, is_flagged, caller, binder) in kinds {
        if let Some(caller) = method(caller)
            && (is_flagged || method(binder).is_some())
        {
            let function = Function { name: name.to_owned(), ..function_of(caller) };
            return api.add_delegate(name, format!("{keyword} {};", function.signature()));
        }
    }
    let base = entry.inherits.as_deref().or(entry.supertype.as_deref()).filter(|base| !base.is_empty());
    api.add_type(name, entry.is_struct, &entry.subtypes, base);
    add_members(api, &Owner::Type(name.to_owned()), entry);
}

fn add_members(api: &mut ApiDeclarations, owner: &Owner, entry: &Entry) {
    for (name, facts) in &entry.properties {
        api.add_variable(owner, facts.first().and_then(Value::as_str).unwrap_or_default().trim_end_matches('&'), name);
    }
    for method in &entry.methods {
        let function = function_of(method);
        if method.is_constructor {
            api.add_function(&Owner::Type(method.name.clone()), &Function { result: String::new(), ..function });
        } else {
            api.add_function(owner, &function);
        }
    }
}

fn function_of(method: &Method) -> Function {
    let parameter = |argument: &Argument| Parameter {
        // Script syntax has `?` only as a reference.
        ty: if argument.ty == "?" { "const ?&in".to_owned() } else { argument.ty.clone() },
        name: argument.name.clone(),
        default: argument.default.clone(),
    };
    let mut function = Function {
        result: method.result.clone(),
        name: method.name.clone(),
        parameters: method.args.iter().map(parameter).collect(),
        is_const: method.is_const,
        may_be_property: method.is_property.unwrap_or(true),
        meta: Vec::new(),
    };
    function.follow_class_of(method.output_type_index.unwrap_or(-1));
    for key in ["DelegateBindType", "DelegateFunctionParam"] {
        if let Some(value) = method.meta.as_ref().and_then(|meta| meta.get(key)?.as_str()) {
            function.meta.push((key, value.to_owned()));
        }
    }
    function
}
