use std::fmt;

use crate::syntax::ast::{ReferenceType, Template, View, items_of, text_of};
use crate::syntax::{Kind, Node, TypeLimit};

/// A type as script writes it. What its names mean depends on where it stands, and only resolving it tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct WrittenType {
    pub is_const: bool,
    /// With its namespaces, as in `Doors::FHinge`.
    pub name: String,
    pub arguments: Vec<WrittenType>,
    pub suffixes: Vec<Suffix>,
    pub reference: Option<Reference>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Suffix {
    Handle,
    ConstHandle,
    Array,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference {
    Plain,
    In,
    Out,
    InOut,
}

impl WrittenType {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn of(node: Node<'_>) -> Self {
        Self::of_within(node, TypeLimit::TEMPLATE_DEPTH)
    }

    fn of_within(mut node: Node<'_>, depth_left: usize) -> Self {
        let mut ty = Self::default();
        loop {
            match node.kind() {
                Kind::ReferenceType => {
                    ty.is_const |= node.token("const").is_some();
                    ty.reference = Some(match text_of(ReferenceType::of(node).and_then(ReferenceType::mode)) {
                        "in" => Reference::In,
                        "out" => Reference::Out,
                        "inout" => Reference::InOut,
                        _ => Reference::Plain,
                    });
                }
                Kind::ConstType => ty.is_const = true,
                Kind::HandleType if node.token("const").is_some() => ty.suffixes.push(Suffix::ConstHandle),
                Kind::HandleType => ty.suffixes.push(Suffix::Handle),
                Kind::ArrayType => ty.suffixes.push(Suffix::Array),
                Kind::TemplateType if depth_left > 0 => {
                    let arguments = items_of(Template::of(node).and_then(Template::argument_list));
                    ty.arguments = arguments.map(|argument| Self::of_within(argument, depth_left - 1)).collect();
                }
                Kind::TemplateType => {
                    ty.name = node.tokens().map(Node::text).collect::<Vec<_>>().join(" ");
                    break;
                }
                Kind::PrimitiveType => {
                    ty.name = node.compact_text().replace("::", "");
                    break;
                }
                _ => {
                    ty.name = node.compact_text();
                    break;
                }
            }
            let Some(inner) = node.parts().next() else { break };
            node = inner;
        }
        ty.suffixes.reverse();
        ty
    }

    /// Broken code may lack a type, which then has no name.
    pub fn of_part(part: Option<Node<'_>>) -> Self {
        part.map(Self::of).unwrap_or_default()
    }

    /// Whether this is the bare type `name`, whatever `const` and `&` it has.
    pub fn is(&self, name: &str) -> bool {
        self.name == name && self.suffixes.is_empty()
    }

    /// Whether it is a template that is nested too deep to be read, and is kept as text.
    pub(super) fn is_too_deep(&self) -> bool {
        self.name.ends_with('>')
    }

    /// Whether a variable of this type can change the one that it is bound to.
    pub fn is_changeable_reference(&self) -> bool {
        let is_const = match self.suffixes.last() {
            Some(Suffix::Handle) => false,
            Some(Suffix::ConstHandle) => true,
            Some(Suffix::Array) | None => self.is_const,
        };
        !is_const && self.reference.is_some_and(|mode| mode != Reference::In)
    }

    pub fn is_auto(&self) -> bool {
        self.name == "auto"
    }

    pub fn is_void(&self) -> bool {
        self.is("void")
    }

    /// Whether the type ends in `@`.
    pub fn is_explicit_handle(&self) -> bool {
        matches!(self.suffixes.last(), Some(Suffix::Handle | Suffix::ConstHandle))
    }

    pub fn unqualified_name(&self) -> &str {
        self.name.rsplit("::").next().unwrap_or_default()
    }

    /// With no `&`, and with no `const` after a final `@`. The `const` at the front stays if `keeps_const`.
    pub fn into_variable(mut self, keeps_const: bool) -> Self {
        if let Some(last @ Suffix::ConstHandle) = self.suffixes.last_mut() {
            *last = Suffix::Handle;
        }
        Self { is_const: self.is_const && keeps_const, reference: None, ..self }
    }

    /// A handle of this type, unless it is one.
    pub fn into_handle(mut self) -> Self {
        if !self.is_explicit_handle() {
            self.suffixes.push(Suffix::Handle);
        }
        self
    }

    pub fn without_reference(self) -> Self {
        Self { reference: None, ..self }
    }
}

impl fmt::Display for WrittenType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_const { "const " } else { "" }, self.name)?;
        for (index, argument) in self.arguments.iter().enumerate() {
            write!(f, "{}{argument}", if index == 0 { "<" } else { ", " })?;
        }
        f.write_str(if self.arguments.is_empty() { "" } else { ">" })?;
        for suffix in &self.suffixes {
            f.write_str(match suffix {
                Suffix::Handle => "@",
                Suffix::ConstHandle => "@ const",
                Suffix::Array => "[]",
            })?;
        }
        f.write_str(match self.reference {
            None => "",
            Some(Reference::Plain) => "&",
            Some(Reference::In) => "&in",
            Some(Reference::Out) => "&out",
            Some(Reference::InOut) => "&inout",
        })
    }
}
