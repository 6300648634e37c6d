//! The function that holds a lambda, and whether it can.

use super::language::{Initializer, Language};
use crate::symbols::Declarations;
use crate::syntax::ast::{self, View, text_of};
use crate::syntax::{Container, DeclarationId, Kind, Node, Script, Tree};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'a> {
    /// Or the declaration of a global, where one can have a lambda.
    pub function: Node<'a>,
    pub class: Option<OwnClass<'a>>,
    pub namespace: &'a str,
}

/// The class or struct that a function is a member of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnClass<'a> {
    pub id: DeclarationId,
    pub name: &'a str,
    pub path: &'a str,
    pub is_struct: bool,
    /// The offsets of its first token, its name and its `{`.
    pub start: usize,
    pub name_start: usize,
    pub brace: usize,
}

impl<'a> Place<'a> {
    /// `function` is in the tree of the declaration `id`.
    pub fn new(script: &'a Script<'_>, own: &'a Declarations, id: DeclarationId, function: Node<'a>) -> Self {
        let outline = &script.outline;
        let class = || {
            let class_id = outline.declarations[id].parent?;
            let class = &outline.declarations[class_id];
            let name = *outline.names_of(class).first()?;
            let class = OwnClass {
                id: class_id,
                name: &script.text[name.start..name.end],
                path: own.scope_of(id),
                is_struct: outline.holder_of(&outline.declarations[id]) == Some(Container::Struct),
                start: class.span.start,
                name_start: name.start,
                brace: class.brace?,
            };
            Some(class)
        };
        let class = match outline.holder_of(&outline.declarations[id]) {
            Some(Container::Namespace) | None => None,
            Some(_) => class(),
        };
        Self { function, class, namespace: own.scope_of(class.map_or(id, |class| class.id)) }
    }

    /// There is none where broken code stands in for a function.
    pub fn syntax(&self) -> Option<ast::Function<'a>> {
        ast::Function::of(self.function)
    }

    /// The declaration that lifted functions follow: the function, or the virtual property around an accessor.
    pub fn declaration(&self) -> Node<'a> {
        self.function.parent_if(Kind::VirtualProperty).unwrap_or(self.function)
    }

    pub fn name(&self) -> &'a str {
        let global = ast::VariableDeclaration::of(self.function).and_then(|global| global.declarators().next());
        text_of(ast::declared_name(global.map_or(self.declaration(), |global| global.node)))
    }

    /// The type that the function returns, as it is written.
    pub fn result(&self) -> Option<Node<'a>> {
        match ast::Typed::of(self.declaration()) {
            Some(property) => property.ty(),
            None => self.syntax()?.result(),
        }
    }

    /// Where the function's own text looks names up: its class, or else its namespace.
    pub fn scope(&self) -> &'a str {
        self.class.map_or(self.namespace, |class| class.path)
    }

    pub fn is_const(&self) -> bool {
        self.class.is_some() && self.syntax().is_some_and(|function| function.has_attribute("const"))
    }

    pub fn is_in_struct(&self) -> bool {
        self.class.is_some_and(|class| class.is_struct)
    }

    pub fn is_constructor(&self) -> bool {
        self.function.is(Kind::ConstructorDefinition)
    }
}

/// The parts of a declaration's tree that are analysed one at a time. Mostly that is one function, but a virtual
/// property has its accessors, and broken code may have fallen to pieces.
pub(crate) fn members_of<'t>(tree: &'t Tree<'t>) -> Vec<Node<'t>> {
    let root = tree.root();
    if root.is(Kind::Error) {
        return vec![root];
    }
    let is_holder = |node: Node<'_>| node == root || node.is(Kind::VirtualProperty);
    root.walk(is_holder).filter(|&node| !is_holder(node) && !node.is_leaf()).collect()
}

/// What a lambda stands in that can hold none, and what to do about it. `holder` is around its declaration.
pub(super) fn refusal(
    lambda: Node<'_>,
    holder: Option<Container>,
    language: &Language,
) -> Option<(&'static str, &'static str)> {
    let (mut is_in_body, mut is_in_variable) = (false, false);
    for node in lambda.ancestors() {
        return Some(match node.kind() {
            Kind::FormatString if node.text().contains('\n') => {
                ("a multi-line format string", "write the lambda on one line, or call the lambda before the string")
            }
            Kind::Parameter => ("a default argument", "pass the lambda where the function is called"),
            Kind::AnonymousFunction => {
                ("an anonymous `function`", "change the outer `function(...)` to a lambda too: `[](...)`")
            }
            Kind::DestructorDefinition => {
                ("a destructor", "the object is being destroyed; call a named function instead")
            }
            Kind::AssetDefinition => {
                ("an asset", "move this code to a function, and call that function from the asset")
            }
            Kind::DefaultStatement => (
                "a `default` statement",
                "`default` statements run during construction; bind the lambda in `BeginPlay`",
            ),
            kind => {
                is_in_body |= kind.is_function();
                is_in_variable = kind == Kind::VariableDeclaration || (is_in_variable && kind == Kind::SourceFile);
                continue;
            }
        });
    }
    if is_in_body {
        return None;
    }
    match holder {
        Some(Container::Namespace) | None => match language.rules.refuses_lambda_in(Initializer::OfGlobal) {
            Some(help) => Some(("a global's initializer", help)),
            None if is_in_variable => None,
            None => Some((
                "a global's initializer",
                "write a function that returns the lambda, and call that function here",
            )),
        },
        Some(_) => Some(("a member's initializer", language.rules.refuses_lambda_in(Initializer::OfMember)?)),
    }
}
