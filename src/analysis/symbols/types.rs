use std::fmt;

use crate::syntax::{Field, Kind, Node};

/// A type as script writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Type {
    pub is_const: bool,
    /// With its namespaces, as in `Doors::FHinge`.
    pub name: String,
    pub arguments: Vec<Type>,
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

impl Type {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn of(node: Node<'_>) -> Self {
        Self::of_within(node, 16)
    }

    fn of_within(mut node: Node<'_>, depth_left: usize) -> Self {
        let mut ty = Self::default();
        loop {
            match node.kind() {
                Kind::ReferenceType => {
                    ty.is_const |= node.token("const").is_some();
                    ty.reference = Some(match node.field_text(Field::Mode) {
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
                    let arguments = node.field(Field::Arguments).into_iter().flat_map(Node::parts);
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

    /// The type in a node's `type` field.
    pub fn stated_by(node: Node<'_>) -> Option<Self> {
        node.field(Field::Type).map(Self::of)
    }

    /// Whether this is the bare type `name`, whatever `const` and `&` it has.
    pub fn is(&self, name: &str) -> bool {
        self.name == name && self.suffixes.is_empty()
    }

    pub fn is_auto(&self) -> bool {
        self.name == "auto"
    }

    pub fn is_void(&self) -> bool {
        self.is("void")
    }

    pub fn is_primitive(&self) -> bool {
        self.suffixes.is_empty() && Self::is_primitive_name(&self.name)
    }

    pub fn is_primitive_name(name: &str) -> bool {
        let sized = name.strip_prefix('u').unwrap_or(name).strip_prefix("int");
        sized.is_some_and(|bits| matches!(bits, "" | "8" | "16" | "32" | "64"))
            || matches!(name, "void" | "bool" | "float" | "float32" | "float64" | "double" | "auto")
    }

    /// Whether the type ends in `@`.
    pub fn is_explicit_handle(&self) -> bool {
        matches!(self.suffixes.last(), Some(Suffix::Handle | Suffix::ConstHandle))
    }

    /// The letter that starts an Unreal name and tells its kind: `A` of `AActor`, `F` of `FVector`.
    pub fn unreal_prefix(&self) -> Option<char> {
        let mut letters = self.unqualified_name().chars();
        letters.next().filter(|_| letters.next().is_some_and(|second| !second.is_ascii_lowercase()))
    }

    pub fn unqualified_name(&self) -> &str {
        self.name.rsplit("::").next().unwrap_or_default()
    }

    pub fn without_reference(self) -> Self {
        Self { reference: None, ..self }
    }
}

impl fmt::Display for Type {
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
