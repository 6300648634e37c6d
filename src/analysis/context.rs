//! What analysis has at hand: one script, one function of it, and the meaning of types there.

use super::algorithms::{Access, AlgorithmKind, Container};
use super::language::{Language, Rules};
use super::place::Place;
use super::scopes::Scopes;
use super::vocabulary::Word;
use crate::options::Options;
use crate::symbols::{Ancestors, ItemKind, Primitive, Suffix, Symbol, Symbols, Type, TypeKind, WrittenType, qualify};
use crate::syntax::{Conditions, Node, Script};
use crate::text::Lines;

/// What is known about a script before any function is analysed.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub script: &'a Script<'a>,
    pub text: &'a str,
    pub lines: &'a Lines,
    pub conditions: &'a Conditions,
    pub symbols: &'a Symbols<'a>,
    pub options: &'a Options,
    pub language: &'static Language,
}

impl<'a> File<'a> {
    pub fn new(
        script: &'a Script<'a>,
        symbols: &'a Symbols<'a>,
        options: &'a Options,
        language: &'static Language,
    ) -> Self {
        let Script { text, lines, conditions, .. } = script;
        Self { script, text, lines, conditions, symbols, options, language }
    }

    /// The end of a help, which says how to make the engine's types known.
    pub fn declarations_help(&self) -> String {
        match self.symbols.declarations_advice() {
            Some(advice) => format!("or {advice}"),
            None => self.language.declarations_help.to_owned(),
        }
    }
}

/// One function of that script.
#[derive(Clone, Copy)]
pub(crate) struct Context<'c, 'a> {
    pub file: File<'a>,
    pub place: &'c Place<'a>,
    pub scopes: &'c Scopes<'a>,
}

impl<'a> Context<'_, 'a> {
    pub fn rules(&self) -> &'static dyn Rules {
        self.file.language.rules
    }

    pub fn this_type(&self) -> Option<Type<'a>> {
        let class = self.file.symbols.global_type(self.place.class?.path);
        Some(Type { is_const: self.place.is_const(), ..class })
    }

    /// The declaration of what `this` is.
    pub fn own_class(&self) -> Option<Symbol<'a>> {
        self.this_type()?.declaration()
    }

    pub fn ancestors(&self, ty: &Type<'a>) -> Ancestors<'a> {
        let rules = self.file.language.rules;
        self.file.symbols.ancestors(&self.canonical(ty), |ty| rules.implied_base(ty))
    }

    /// Whether `this` may inherit any member at all, from C++ or from another script root.
    pub fn has_undeclared_base(&self) -> bool {
        self.this_type().is_some_and(|this| self.ancestors(&this).undeclared.is_some())
    }

    /// What a type that is written in this function means.
    pub fn resolve(&self, written: &WrittenType) -> Type<'a> {
        let scope = if self.rules().finds_types_in_classes() { self.place.scope() } else { self.place.namespace };
        if self.namespaces_in_use().is_empty() {
            return self.file.symbols.resolve(written, scope);
        }
        self.file.symbols.resolve(&self.qualified(written.clone(), scope), scope)
    }

    /// The type with a namespace before each name that is found through a `using namespace`.
    fn qualified(&self, mut written: WrittenType, scope: &str) -> WrittenType {
        let declared = |name: &str| self.file.symbols.type_named(scope, name).found();
        let is_near =
            |name: &str| declared(name).is_some_and(|symbol| symbol.scope().len() >= self.place.namespace.len());
        let mut in_use = self.namespaces_in_use().into_iter().map(|used| qualify(used, &written.name));
        if let Some(path) = in_use.find(|path| declared(path).is_some() && !is_near(&written.name)) {
            written.name = path;
        }
        written.arguments = written.arguments.into_iter().map(|argument| self.qualified(argument, scope)).collect();
        written
    }

    /// Those that a `using namespace` names, anywhere in the function or outside it.
    pub fn namespaces_in_use(&self) -> Vec<&str> {
        let of_script = self.file.symbols.own.namespaces_in_use();
        self.scopes.namespaces_in_use.iter().chain(of_script).map(String::as_str).collect()
    }

    /// The global functions and variables that a name may mean here.
    pub fn globals(&self, written: &str) -> Vec<Symbol<'a>> {
        let values = |path: &str| self.file.symbols.values(self.place.namespace, path).found().unwrap_or_default();
        let mut found = values(written);
        found.extend(self.namespaces_in_use().into_iter().flat_map(|used| values(&qualify(used, written))));
        found
    }

    /// What a node states, unless it is absent or `auto`.
    pub fn stated(&self, ty: Option<Node<'_>>) -> Option<Type<'a>> {
        Some(self.resolve(&WrittenType::of(ty?))).filter(Type::is_stated)
    }

    /// How to write a type in the function's namespace.
    pub fn spell(&self, ty: &Type<'_>) -> WrittenType {
        self.file.symbols.spell(ty, self.place.namespace)
    }

    /// How to write, outside the function and its class, a type that is written in the function.
    pub fn respell(&self, written: WrittenType) -> WrittenType {
        let may_be_member = self.rules().finds_types_in_classes() && self.place.class.is_some();
        if may_be_member || !self.scopes.namespaces_in_use.is_empty() {
            self.spell(&self.resolve(&written))
        } else {
            written
        }
    }

    pub fn is_handle(&self, ty: &Type<'_>) -> bool {
        self.file.language.rules.is_handle(ty)
    }

    /// Whether it is a `bool`, a number or an enum.
    pub fn is_scalar(&self, ty: &Type<'a>) -> bool {
        self.canonical(ty).primitive().is_some() || ty.is_enum() || self.rules().may_be_enum(ty)
    }

    /// The methods that take a lambda, or its handle, on a value of this type. No declaration has them.
    pub fn lambda_methods(&self, receiver: &Type<'a>) -> Vec<Word> {
        if let Some(delegate) = receiver.delegate() {
            return self.rules().binders(Some(delegate));
        }
        let receiver = self.canonical(receiver);
        let Some(container) = self.rules().container(&receiver) else { return Vec::new() };
        let element = |kind: AlgorithmKind| match (container, kind.part_of_entry()) {
            (Container::Map, None) => None,
            (_, part) => Some(self.spell(&receiver.arguments()[part.unwrap_or(0)]).to_string()),
        };
        let allowed = AlgorithmKind::ALL
            .iter()
            .filter(|kind| kind.is_method_of(container) && !(receiver.is_const && kind.access() == Access::Changes));
        allowed.map(|&kind| Word::algorithm(kind, element(kind).as_deref())).collect()
    }

    /// As [`Self::lambda_methods`], for a value that may be of any type.
    pub fn all_lambda_methods(&self) -> Vec<Word> {
        let mut methods = self.rules().binders(None);
        if !self.rules().is_lambda_a_handle() {
            methods.extend(AlgorithmKind::ALL.iter().map(|&kind| Word::algorithm(kind, Some("auto"))));
        }
        methods
    }

    /// The type of a copy that may be changed. On a handle `const` is about the object, so it stays.
    pub fn copy_of(&self, ty: &Type<'a>) -> Type<'a> {
        let mut copy = ty.clone().without_reference();
        if let TypeKind::Handle { is_const, .. } = &mut copy.kind {
            *is_const = false;
        }
        // A reference may be to something that can only be held by a handle.
        let is_abstract = ty.declaration().is_some_and(|symbol| symbol.class().is_some_and(|class| class.is_abstract));
        if (ty.reference.is_some() && is_abstract) || ty.delegate().is_some() {
            copy = self.rules().handle_of(copy);
        }
        copy.is_const = ty.is_const && self.is_handle(&copy);
        copy
    }

    /// As [`Self::copy_of`], keeping the user's spelling. Most types then need no look-up, and so no other script.
    pub fn copy_of_written(&self, written: WrittenType) -> WrittenType {
        if !written.is_const && written.reference.is_none() {
            return self.respell(written.into_variable(false));
        }
        let meaning = self.copy_of(&self.resolve(&written));
        let mut copy = written.into_variable(meaning.is_const);
        if meaning.is_explicit_handle() && !copy.is_explicit_handle() {
            copy.suffixes.push(Suffix::Handle);
        }
        self.respell(copy)
    }

    /// Whether two types are one, however they are spelt, and whatever `const` and `&` they have.
    pub fn are_same(&self, a: &Type<'a>, b: &Type<'a>) -> bool {
        self.are_same_kind(&self.canonical(a).kind, &self.canonical(b).kind)
    }

    fn are_same_kind(&self, a: &TypeKind<'a>, b: &TypeKind<'a>) -> bool {
        use TypeKind::{Declared, Handle, Primitive, Undeclared, Unstated};
        let arguments_agree = |a: &[Type<'a>], b: &[Type<'a>]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_const == b.is_const && self.are_same(a, b))
        };
        match (a, b) {
            (Primitive(a), Primitive(b)) => a == b,
            (Declared { symbol: a, arguments: of_a }, Declared { symbol: b, arguments: of_b }) => {
                a.name == b.name && a.scope() == b.scope() && arguments_agree(of_a, of_b)
            }
            (Undeclared { path: a, arguments: of_a }, Undeclared { path: b, arguments: of_b }) => {
                a == b && arguments_agree(of_a, of_b)
            }
            (Handle { object: a, is_const: is_a_const }, Handle { object: b, is_const: is_b_const }) => {
                is_a_const == is_b_const && self.are_same_kind(a, b)
            }
            (Unstated, Unstated) => true,
            _ => false,
        }
    }

    /// One form for each type: no alias, no `T[]`, and one name for each number type.
    pub fn canonical(&self, ty: &Type<'a>) -> Type<'a> {
        Type { kind: self.canonical_kind(&ty.kind), ..*ty }
    }

    fn canonical_kind(&self, kind: &TypeKind<'a>) -> TypeKind<'a> {
        match kind {
            TypeKind::Primitive(primitive) => TypeKind::Primitive(match primitive {
                Primitive::Int32 => Primitive::Int,
                Primitive::UInt32 => Primitive::UInt,
                Primitive::Double => Primitive::Float64,
                Primitive::Float => self.file.symbols.width_of_float().unwrap_or(self.file.language.float),
                other => *other,
            }),
            TypeKind::Declared { symbol, .. } => match &symbol.kind {
                // Only a primitive can have an alias.
                ItemKind::Typedef(alias) => match Primitive::named(&alias.name) {
                    Some(primitive) => self.canonical_kind(&TypeKind::Primitive(primitive)),
                    None => kind.clone(),
                },
                _ => kind.clone(),
            },
            TypeKind::Handle { object, is_const } => {
                TypeKind::Handle { object: Box::new(self.canonical_kind(object)), is_const: *is_const }
            }
            TypeKind::Array(element) => {
                let mut array = self.file.symbols.global_type(self.file.language.array_type).kind;
                if let TypeKind::Declared { arguments, .. } | TypeKind::Undeclared { arguments, .. } = &mut array {
                    arguments.push((**element).clone().into());
                }
                array
            }
            TypeKind::Undeclared { .. } | TypeKind::Unstated => kind.clone(),
        }
    }
}
