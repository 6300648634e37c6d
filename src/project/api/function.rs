//! One function of the engine, whichever reader has found it.

use std::fmt;

#[derive(Default)]
pub(super) struct Function {
    /// Empty for a constructor.
    pub result: String,
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub is_const: bool,
    /// Whether `GetX()` may be read as `X`, if it has that form.
    pub may_be_property: bool,
    /// The keys and values of its `Meta` that `asl` reads.
    pub meta: Vec<(&'static str, String)>,
}

pub(super) struct Parameter {
    pub ty: String,
    pub name: String,
    pub default: Option<String>,
}

impl Function {
    /// Says that the class which the parameter at `index` is given decides the result's type.
    pub fn follow_class_of(&mut self, index: i32) {
        let Some(parameter) = usize::try_from(index).ok().and_then(|index| self.parameters.get_mut(index)) else {
            return;
        };
        if parameter.name.is_empty() {
            "Class".clone_into(&mut parameter.name);
        }
        self.meta.push(("DeterminesOutputType", parameter.name.clone()));
    }

    fn is_property(&self) -> bool {
        let is_getter = self.name.strip_prefix("Get").is_some_and(|rest| !rest.is_empty()) && self.result != "void";
        self.may_be_property && is_getter && self.parameters.is_empty()
    }

    /// `Result Name(Type Name = Default)`
    pub fn signature(&self) -> String {
        let parameters: Vec<_> = self.parameters.iter().map(Parameter::to_string).collect();
        format!("{} {}({})", self.result, self.name, parameters.join(", ")).trim_start().to_owned()
    }
}

/// With no final `;`.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.meta.is_empty() {
            let pairs: Vec<_> = self.meta.iter().map(|(key, value)| format!("{key} = \"{value}\"")).collect();
            write!(f, "UFUNCTION(Meta = ({})) ", pairs.join(", "))?;
        }
        let constness = if self.is_const { " const" } else { "" };
        write!(f, "{}{constness}{}", self.signature(), if self.is_property() { " property" } else { "" })
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.ty, self.name).trim_end())?;
        match &self.default {
            Some(default) => write!(f, " = {default}"),
            None => Ok(()),
        }
    }
}
