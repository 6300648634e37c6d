//! The function that holds a lambda, and whether it can.

use super::symbols::{Type, namespace_of, qualify};
use crate::options::Target;
use crate::syntax::{Field, Kind, Node};

#[derive(Clone, Debug)]
pub(crate) struct Place<'t> {
    pub function: Node<'t>,
    /// The class or struct that the function is a member of.
    pub class: Option<Node<'t>>,
    pub namespace: String,
}

impl<'t> Place<'t> {
    pub fn of(function: Node<'t>) -> Self {
        let class =
            function.ancestors().find(|node| matches!(node.kind(), Kind::ClassDefinition | Kind::StructDefinition));
        Self { function, class, namespace: namespace_of(function) }
    }

    /// The declaration that siblings follow: the function, or the virtual property around an accessor.
    pub fn declaration(&self) -> Node<'t> {
        self.function.parent_if(Kind::VirtualProperty).unwrap_or(self.function)
    }

    pub fn name(&self) -> &'t str {
        self.declaration().field_text(Field::Name)
    }

    pub fn class_name(&self) -> Option<&'t str> {
        self.class.map(|class| class.field_text(Field::Name))
    }

    pub fn class_path(&self) -> Option<String> {
        self.class_name().map(|name| qualify(&self.namespace, name))
    }

    /// Where the function's own text looks names up: its class, or else its namespace.
    pub fn scope(&self) -> String {
        self.class_path().unwrap_or_else(|| self.namespace.clone())
    }

    pub fn this_type(&self) -> Option<Type> {
        self.class_path().map(|path| Type { is_const: self.is_const(), ..Type::named(path) })
    }

    pub fn is_const(&self) -> bool {
        self.class.is_some() && self.function.has_child(Kind::FunctionAttribute, "const")
    }

    pub fn is_constructor(&self) -> bool {
        self.function.is(Kind::ConstructorDefinition)
    }
}

/// A message and help for a lambda that is not in a function's body, or is in one that can have none.
pub(super) fn refusal(lambda: Node<'_>, target: Target) -> Option<(String, &'static str)> {
    let mut is_in_body = false;
    let mut found = None;
    for node in lambda.ancestors() {
        let is_unreal = target == Target::Unreal;
        found = match node.kind() {
            Kind::Interpolation => Some((
                "a format string",
                "the engine ends the hole at the first `}`; call the lambda on an earlier line",
            )),
            Kind::Parameter => Some(("a default argument", "pass the lambda where the function is called")),
            Kind::AnonymousFunction => {
                Some(("an anonymous `function`", "make the outer `function(...)` a lambda too: `[](...)`"))
            }
            Kind::DestructorDefinition => Some(("a destructor", "the object is on its way out; call a named function")),
            Kind::StructDefinition => {
                Some(("a struct", "only objects can own a callback; move this to a class or a free function"))
            }
            Kind::AssetDefinition => Some(("an asset", "move this to a function, and call that from the asset")),
            Kind::DefaultStatement => {
                Some(("a `default` statement", "defaults run during construction; bind the lambda in `BeginPlay`"))
            }
            Kind::ClassBody if !is_in_body && is_unreal => {
                Some(("a member's initializer", "initializers run during construction; bind the lambda in `BeginPlay`"))
            }
            Kind::ClassBody if !is_in_body => Some(("a member's initializer", "assign the lambda in a constructor")),
            Kind::SourceFile if !is_in_body => {
                Some(("a global's initializer", "write a function that returns the lambda, and call that here"))
            }
            kind => {
                is_in_body |= kind.is_function();
                continue;
            }
        };
        break;
    }
    found.map(|(place, help)| (format!("a lambda cannot stand in {place}"), help))
}
