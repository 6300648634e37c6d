//! Typed views of nodes. A part is an `Option` because broken code may lack any of them.

use super::kind::{Field, Kind};
use super::tree::Node;

pub(crate) trait View<'t>: Copy {
    /// The view of `node`, if it is of a kind that has this one.
    fn of(node: Node<'t>) -> Option<Self>;

    /// The view of the parent of `node`.
    fn around(node: Node<'t>) -> Option<Self> {
        Self::of(node.parent()?)
    }
}

/// Each view lists its kinds of node, and then its methods with the field that each reads.
macro_rules! views {
    ($($(#[$doc:meta])* $view:ident: $($kind:ident)|+ { $($method:ident: $field:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $view<'t> {
            pub node: Node<'t>,
        }

        impl<'t> View<'t> for $view<'t> {
            fn of(node: Node<'t>) -> Option<Self> {
                matches!(node.kind(), $(Kind::$kind)|+).then_some(Self { node })
            }
        }

        impl<'t> $view<'t> {
            $(pub fn $method(self) -> Option<Node<'t>> {
                self.node.field(Field::$field)
            })*
        }
    )*};
}

views! {
    Class: ClassDefinition | StructDefinition | InterfaceDefinition { name: Name, body: Body }
    Enum: EnumDefinition { name: Name, body: Body }
    Enumerator: Enumerator { name: Name }
    /// A `delegate`, an `event` or a `funcdef`.
    Delegate: DelegateDeclaration | FuncdefDeclaration { keyword: Kind, name: Name, result: Type, parameter_list: Parameters, specifier: Specifier }
    Function: FunctionDefinition | FunctionDeclaration | FunctionImport | ConstructorDefinition | DestructorDefinition
        | Accessor { name: Name, result: Type, parameter_list: Parameters, body: Body }
    /// One name with one type, outside any function: a virtual property, an asset or a `typedef`.
    Typed: VirtualProperty | AssetDefinition | TypedefDeclaration { name: Name, ty: Type }
    Macro: Macro { argument_list: Arguments }
    Parameter: Parameter { name: Name, ty: Type, default: Default }
    VariableDeclaration: VariableDeclaration { ty: Type }
    Declarator: Declarator { name: Name, value: Value }
    /// What stands between the commas of a capture list.
    Entry: Capture | ReferenceCapture | DefaultCapture | This { name: Name, ty: Type, value: Value }
    /// Whatever brings a variable into a function.
    Binding: Declarator | Parameter | LoopVariable | Capture | ReferenceCapture { name: Name }
    /// A range-for or a `foreach`.
    EachLoop: RangeForStatement | ForeachStatement { range: Range, body: Body }
    Return: ReturnStatement { value: Value }
    Call: CallExpression { callee: Function, argument_list: Arguments }
    NamedArgument: NamedArgument { name: Name, value: Value }
    Member: MemberExpression { object: Object, member: Member }
    Index: IndexExpression { object: Object }
    /// `A::B`
    Scoped: ScopedIdentifier { scope: Scope, name: Name }
    Assignment: AssignmentExpression { left: Left, operator: Operator }
    Binary: BinaryExpression { left: Left, operator: Operator, right: Right }
    /// `-A`, `@A`, `++A` or `A++`.
    Unary: UnaryExpression | UpdateExpression { operator: Operator, operand: Operand }
    Conditional: ConditionalExpression { consequence: Consequence, alternative: Alternative }
    /// `Cast<T>(A)`, or `T = {...}`.
    Conversion: CastExpression | TypedInitializerList { ty: Type, value: Value }
    /// A `{...}` of a format string.
    Hole: Interpolation { value: Value }
    ReferenceType: ReferenceType { mode: Mode }
    Template: TemplateType { argument_list: Arguments }
}

/// The text of a part, or nothing where it is absent.
pub(crate) fn text_of(part: Option<Node<'_>>) -> &str {
    part.map_or("", Node::text)
}

/// The items of a list, or none where it is absent.
pub(crate) fn items_of(list: Option<Node<'_>>) -> impl Iterator<Item = Node<'_>> {
    list.into_iter().flat_map(Node::parts)
}

impl<'t> Class<'t> {
    pub fn bases(self) -> impl Iterator<Item = Node<'t>> {
        items_of(self.node.field(Field::Bases))
    }

    /// The `T` of `class TArray<T>`.
    pub fn type_parameters(self) -> impl Iterator<Item = Node<'t>> {
        items_of(self.node.field(Field::Parameters))
    }

    pub fn has_modifier(self, modifier: &str) -> bool {
        self.node.has_child(Kind::Modifier, modifier)
    }
}

impl<'t> Delegate<'t> {
    pub fn parameters(self) -> impl Iterator<Item = Parameter<'t>> {
        items_of(self.parameter_list()).filter_map(Parameter::of)
    }
}

impl<'t> Function<'t> {
    pub fn parameters(self) -> impl Iterator<Item = Parameter<'t>> {
        items_of(self.parameter_list()).filter_map(Parameter::of)
    }

    /// A word before the result, such as `shared`.
    pub fn has_modifier(self, modifier: &str) -> bool {
        self.node.has_child(Kind::Modifier, modifier)
    }

    /// A word after the parameters, such as `const`.
    pub fn has_attribute(self, attribute: &str) -> bool {
        self.node.has_child(Kind::FunctionAttribute, attribute)
    }

    pub fn is_setter(self) -> bool {
        text_of(self.node.field(Field::Kind)) == "set"
    }
}

impl<'t> Macro<'t> {
    /// Each `Key` of a `Key =`, at any depth.
    pub fn keys(self) -> impl Iterator<Item = &'t str> {
        self.node.tokens().filter(|token| token.next_token().is_some_and(|next| next.is_token("="))).map(Node::text)
    }

    /// What follows `Key =` at any depth, without its quotes. The engine ignores the case of keys.
    pub fn value_of(self, key: &str) -> Option<&'t str> {
        let key = self.node.tokens().find(|token| token.text().eq_ignore_ascii_case(key))?;
        let equals = key.next_token().filter(|token| token.is_token("="))?;
        Some(equals.next_sibling()?.text().trim_matches('"'))
    }
}

impl<'t> VariableDeclaration<'t> {
    pub fn declarators(self) -> impl Iterator<Item = Declarator<'t>> {
        self.node.fields(Field::Declarator).filter_map(Declarator::of)
    }
}

impl<'t> Declarator<'t> {
    /// The type that its declaration starts with.
    pub fn ty(self) -> Option<Node<'t>> {
        VariableDeclaration::around(self.node)?.ty()
    }

    /// The `(...)` of `Type Name(...)`.
    pub fn argument_list(self) -> Option<Node<'t>> {
        self.node.parts().find(|part| part.is(Kind::ArgumentList))
    }

    /// Whether it is in the head of a `for`.
    pub fn is_counter(self) -> bool {
        self.node.parent().is_some_and(|declaration| declaration.role() == Field::Initializer)
    }

    pub fn holds_lambda(self) -> bool {
        self.value().is_some_and(|value| value.without_parentheses().is(Kind::LambdaExpression))
    }

    /// The declarator whose value gives an `auto` its type: the first, unless a lambda has started anew.
    pub fn first_of_its_type(self) -> Self {
        let all = VariableDeclaration::around(self.node).into_iter().flat_map(VariableDeclaration::declarators);
        let up_to_this = all.take_while(|other| other.node.start() <= self.node.start());
        up_to_this.reduce(|first, later| if later.holds_lambda() { later } else { first }).unwrap_or(self)
    }
}

impl Entry<'_> {
    /// `&`, `&Name` or `Type& Name`.
    pub fn is_reference(self) -> bool {
        self.node.is(Kind::ReferenceCapture) || self.ty().is_some_and(|ty| ty.is(Kind::ReferenceType))
    }
}

impl<'t> Binding<'t> {
    pub fn ty(self) -> Option<Node<'t>> {
        match Declarator::of(self.node) {
            Some(declarator) => declarator.ty(),
            None => self.node.field(Field::Type),
        }
    }
}

impl<'t> EachLoop<'t> {
    pub fn variables(self) -> impl Iterator<Item = Binding<'t>> {
        self.node.fields(Field::Variable).filter_map(Binding::of)
    }
}

impl<'t> Call<'t> {
    /// The call that `callee` is the function of.
    pub fn of_callee(callee: Node<'t>) -> Option<Self> {
        if callee.role() == Field::Function { Self::around(callee) } else { None }
    }

    pub fn arguments(self) -> impl Iterator<Item = Node<'t>> {
        items_of(self.argument_list())
    }

    /// The callee, if it is `Object.Method`.
    pub fn method(self) -> Option<Member<'t>> {
        Member::of(self.callee()?)
    }
}

impl<'t> Index<'t> {
    pub fn indices(self) -> impl Iterator<Item = Node<'t>> {
        self.node.fields(Field::Index)
    }
}

impl<'t> Conditional<'t> {
    /// The outermost `?:` that may give `value` as its own, or else the value. Both come with their parentheses.
    pub fn outermost_around(value: Node<'t>) -> Node<'t> {
        let mut whole = value.with_parentheses();
        while whole.role() != Field::Condition
            && let Some(choice) = Self::around(whole)
        {
            whole = choice.node.with_parentheses();
        }
        whole
    }
}

/// The name that any declaration gives.
pub(crate) fn declared_name(declaration: Node<'_>) -> Option<Node<'_>> {
    declaration.field(Field::Name)
}

/// `OnOpened` of `Doors[0].OnOpened`, and `SetTimer` of `System::SetTimer`.
pub(crate) fn last_name(expression: Node<'_>) -> &str {
    let mut node = expression;
    loop {
        let fields = [Field::Member, Field::Name, Field::Object, Field::Function, Field::Operand];
        match fields.into_iter().find_map(|field| node.without_parentheses().field(field)) {
            Some(inner) => node = inner,
            None if matches!(node.kind(), Kind::Identifier | Kind::MemberIdentifier | Kind::TypeIdentifier) => {
                return node.text();
            }
            None => return "",
        }
    }
}
