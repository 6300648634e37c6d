//! What a type means. A [`WrittenType`] becomes one only by being resolved, and comes back only by being spelt.

use std::fmt;

use super::declarations::Symbol;
use super::item::ItemKind;
use super::written::{Reference, Suffix, WrittenType};

#[derive(Clone, Debug)]
pub(crate) struct Type<'a> {
    /// On a handle, this is about the object.
    pub is_const: bool,
    pub kind: TypeKind<'a>,
    pub reference: Option<Reference>,
}

#[derive(Clone, Debug)]
pub(crate) enum TypeKind<'a> {
    Primitive(Primitive),
    /// A class, a struct, an enum, a delegate or an alias that some source declares.
    Declared {
        symbol: Symbol<'a>,
        arguments: Vec<Type<'a>>,
    },
    /// A name that no source declares. It may be the engine's.
    Undeclared {
        path: String,
        arguments: Vec<Type<'a>>,
    },
    /// `T@`, or `T@ const`.
    Handle {
        object: Box<TypeKind<'a>>,
        is_const: bool,
    },
    /// `T[]`
    Array(Box<TypeKind<'a>>),
    /// `auto`, or a type that broken code leaves out. No value has it.
    Unstated,
}

macro_rules! primitives {
    ($($variant:ident = $name:literal,)*) => {
        /// Each spelling is kept apart, since what `float` means is a project's choice.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Primitive { $($variant,)* }

        impl Primitive {
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

primitives! {
    Void = "void", Bool = "bool",
    Int = "int", Int8 = "int8", Int16 = "int16", Int32 = "int32", Int64 = "int64",
    UInt = "uint", UInt8 = "uint8", UInt16 = "uint16", UInt32 = "uint32", UInt64 = "uint64",
    Float = "float", Float32 = "float32", Float64 = "float64", Double = "double",
}

impl<'a> From<TypeKind<'a>> for Type<'a> {
    fn from(kind: TypeKind<'a>) -> Self {
        Self { is_const: false, kind, reference: None }
    }
}

impl From<Primitive> for Type<'_> {
    fn from(primitive: Primitive) -> Self {
        TypeKind::Primitive(primitive).into()
    }
}

impl<'a> From<Symbol<'a>> for Type<'a> {
    fn from(symbol: Symbol<'a>) -> Self {
        TypeKind::Declared { symbol, arguments: Vec::new() }.into()
    }
}

impl<'a> TypeKind<'a> {
    /// What a handle refers to. Any other type stands for itself.
    pub fn object(&self) -> &Self {
        match self {
            Self::Handle { object, .. } => object.object(),
            _ => self,
        }
    }
}

impl<'a> Type<'a> {
    pub fn primitive(&self) -> Option<Primitive> {
        if let TypeKind::Primitive(primitive) = self.kind { Some(primitive) } else { None }
    }

    pub fn is_void(&self) -> bool {
        self.primitive() == Some(Primitive::Void)
    }

    pub fn is_stated(&self) -> bool {
        !matches!(self.kind.object(), TypeKind::Unstated)
    }

    /// Whether the type ends in `@`.
    pub fn is_explicit_handle(&self) -> bool {
        matches!(self.kind, TypeKind::Handle { .. })
    }

    /// Whether a variable of this type can change the one that it is bound to.
    pub fn is_changeable_reference(&self) -> bool {
        let is_const = if let TypeKind::Handle { is_const, .. } = self.kind { is_const } else { self.is_const };
        !is_const && self.reference.is_some_and(|mode| mode != Reference::In)
    }

    /// The declaration of the type, or of what it is a handle of.
    pub fn declaration(&self) -> Option<Symbol<'a>> {
        if let TypeKind::Declared { symbol, .. } = self.kind.object() { Some(*symbol) } else { None }
    }

    pub fn is_enum(&self) -> bool {
        self.declaration().is_some_and(|symbol| matches!(symbol.kind, ItemKind::Enum { .. }))
    }

    /// Whether it is the type of `this` in a mixin, which stands for each class that includes it.
    pub fn is_mixin(&self) -> bool {
        self.declaration().is_some_and(|symbol| symbol.class().is_some_and(|class| class.is_mixin))
    }

    /// Its declaration, if that is of a delegate, an event or a funcdef.
    pub fn delegate(&self) -> Option<Symbol<'a>> {
        self.declaration().filter(|symbol| symbol.delegate_kind().is_some())
    }

    /// The name, with no namespace, of a type that no source declares.
    pub fn undeclared_name(&self) -> Option<&str> {
        let TypeKind::Undeclared { path, .. } = self.kind.object() else { return None };
        // A template that is nested too deep has its arguments in its path.
        path.split(" <").next()?.rsplit("::").next()
    }

    /// The arguments of a template, or of the one that it is a handle of.
    pub fn arguments(&self) -> &[Type<'a>] {
        match self.kind.object() {
            TypeKind::Declared { arguments, .. } | TypeKind::Undeclared { arguments, .. } => arguments,
            _ => &[],
        }
    }

    /// Whether this is the global type `name` or a handle of it, whatever arguments, `const` and `&` it has.
    pub fn is_named(&self, name: &str) -> bool {
        match self.kind.object() {
            TypeKind::Declared { symbol, .. } => symbol.name == name && symbol.scope().is_empty(),
            TypeKind::Undeclared { path, .. } => path == name,
            _ => false,
        }
    }

    /// A handle of this type, unless it is one.
    pub fn into_handle(self) -> Self {
        if self.is_explicit_handle() {
            return self;
        }
        Self { kind: TypeKind::Handle { object: Box::new(self.kind), is_const: false }, ..self }
    }

    pub fn without_reference(self) -> Self {
        Self { reference: None, ..self }
    }

    /// With no `const`, `&` or `@`.
    pub fn bare(&self) -> Self {
        self.kind.object().clone().into()
    }

    /// `name` gives the text for each path.
    pub(super) fn write(&self, name: &impl Fn(String) -> String) -> WrittenType {
        let (mut kind, mut suffixes) = (&self.kind, Vec::new());
        let (name, arguments) = loop {
            let (suffix, inner) = match kind {
                TypeKind::Handle { object, is_const: true } => (Suffix::ConstHandle, object),
                TypeKind::Handle { object, is_const: false } => (Suffix::Handle, object),
                TypeKind::Array(element) => (Suffix::Array, element),
                TypeKind::Primitive(primitive) => break (primitive.name().to_owned(), Vec::new()),
                TypeKind::Unstated => break ("auto".to_owned(), Vec::new()),
                TypeKind::Declared { symbol, arguments } => break (name(symbol.path()), write_all(arguments, name)),
                TypeKind::Undeclared { path, arguments } => break (name(path.clone()), write_all(arguments, name)),
            };
            suffixes.push(suffix);
            kind = inner;
        };
        suffixes.reverse();
        WrittenType { is_const: self.is_const, name, arguments, suffixes, reference: self.reference }
    }
}

fn write_all(types: &[Type<'_>], name: &impl Fn(String) -> String) -> Vec<WrittenType> {
    types.iter().map(|ty| ty.write(name)).collect()
}

/// For messages, with every path in full. Generated code needs the type spelt for its place.
impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&|path| path).fmt(f)
    }
}
