//! The grammar's node kinds and field names as enums, so that a misspelt one does not compile.

use std::sync::LazyLock;

use super::parser::language;

macro_rules! names {
    ($(#[$doc:meta])* $enum:ident { $($other:ident),* ; $($variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $enum { $($other,)* $($variant,)* }

        impl $enum {
            const NAMES: &[(&str, $enum)] = &[$(($name, Self::$variant),)*];

            fn named(name: &str) -> Option<Self> {
                Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
            }
        }
    };
}

names! {
    /// `Token` is any anonymous node, and `Other` any named one that the rewriter has no interest in.
    Kind {
        Token, Other, Error;
        Accessor = "accessor",
        AnonymousFunction = "anonymous_function",
        ArgumentList = "argument_list",
        ArrayType = "array_type",
        AssetDefinition = "asset_definition",
        AssignmentExpression = "assignment_expression",
        AutoType = "auto_type",
        BinaryExpression = "binary_expression",
        Block = "block",
        BooleanLiteral = "boolean_literal",
        CallExpression = "call_expression",
        Capture = "capture",
        CaptureList = "capture_list",
        CastExpression = "cast_expression",
        CharacterLiteral = "character_literal",
        ClassBody = "class_body",
        ClassDefinition = "class_definition",
        Comment = "comment",
        ConcatenatedString = "concatenated_string",
        ConditionalExpression = "conditional_expression",
        ConstType = "const_type",
        ConstructorDefinition = "constructor_definition",
        Declarator = "declarator",
        DefaultCapture = "default_capture",
        DefaultStatement = "default_statement",
        DelegateDeclaration = "delegate_declaration",
        DelegateSpecifier = "delegate_specifier",
        DestructorDefinition = "destructor_definition",
        Directive = "directive",
        DoStatement = "do_statement",
        ElifDirective = "elif_directive",
        ElseDirective = "else_directive",
        EndifDirective = "endif_directive",
        EnumDefinition = "enum_definition",
        Enumerator = "enumerator",
        ExpressionStatement = "expression_statement",
        ForStatement = "for_statement",
        ForeachStatement = "foreach_statement",
        FormatSpecifier = "format_specifier",
        FormatString = "format_string",
        FuncdefDeclaration = "funcdef_declaration",
        FunctionAttribute = "function_attribute",
        FunctionDeclaration = "function_declaration",
        FunctionDefinition = "function_definition",
        FunctionImport = "function_import",
        HandleType = "handle_type",
        HeredocLiteral = "heredoc_literal",
        Identifier = "identifier",
        IfDirective = "if_directive",
        IfStatement = "if_statement",
        IndexExpression = "index_expression",
        InitializerList = "initializer_list",
        InterfaceDefinition = "interface_definition",
        Interpolation = "interpolation",
        LambdaExpression = "lambda_expression",
        LambdaSpecifier = "lambda_specifier",
        LoopVariable = "loop_variable",
        Macro = "macro",
        MemberExpression = "member_expression",
        MemberIdentifier = "member_identifier",
        Metadata = "metadata",
        Modifier = "modifier",
        NameLiteral = "name_literal",
        NamedArgument = "named_argument",
        NamespaceBody = "namespace_body",
        NamespaceDefinition = "namespace_definition",
        NullLiteral = "null_literal",
        NumberLiteral = "number_literal",
        Parameter = "parameter",
        ParameterList = "parameter_list",
        ParenthesizedExpression = "parenthesized_expression",
        PrimitiveType = "primitive_type",
        RangeForStatement = "range_for_statement",
        ReferenceCapture = "reference_capture",
        ReferenceType = "reference_type",
        ReturnStatement = "return_statement",
        BreakStatement = "break_statement",
        ScopedIdentifier = "scoped_identifier",
        ScopedTypeIdentifier = "scoped_type_identifier",
        SourceFile = "source_file",
        StringLiteral = "string_literal",
        StructDefinition = "struct_definition",
        SwitchBody = "switch_body",
        SwitchStatement = "switch_statement",
        CaseClause = "case_clause",
        TemplateType = "template_type",
        This = "this",
        TypeArgumentList = "type_argument_list",
        TypeIdentifier = "type_identifier",
        TypedInitializerList = "typed_initializer_list",
        TypedefDeclaration = "typedef_declaration",
        UnaryExpression = "unary_expression",
        UpdateExpression = "update_expression",
        UsingDeclaration = "using_declaration",
        VariableDeclaration = "variable_declaration",
        VirtualProperty = "virtual_property",
        WhileStatement = "while_statement",
    }
}

names! {
    /// A node's role in its parent.
    Field {
        None;
        Alternative = "alternative",
        Arguments = "arguments",
        Bases = "bases",
        Body = "body",
        Condition = "condition",
        Consequence = "consequence",
        Declarator = "declarator",
        Default = "default",
        Element = "element",
        Function = "function",
        Index = "index",
        Initializer = "initializer",
        Kind = "kind",
        Left = "left",
        Member = "member",
        Mode = "mode",
        Name = "name",
        Object = "object",
        Operand = "operand",
        Operator = "operator",
        Parameters = "parameters",
        Range = "range",
        Right = "right",
        Scope = "scope",
        Specifier = "specifier",
        Type = "type",
        Update = "update",
        Value = "value",
        Variable = "variable",
    }
}

impl Kind {
    pub fn of(symbol: u16) -> Self {
        static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
            let language = language();
            let kind = |id| match language.node_kind_for_id(id) {
                Some(name) if language.node_kind_is_named(id) => Kind::named(name).unwrap_or(Kind::Other),
                _ => Kind::Token,
            };
            (0..language.node_kind_count() as u16).map(kind).collect()
        });
        KINDS.get(usize::from(symbol)).copied().unwrap_or(Kind::Error)
    }

    pub fn is_conditional_directive(self) -> bool {
        matches!(self, Self::IfDirective | Self::ElifDirective | Self::ElseDirective | Self::EndifDirective)
    }

    pub fn is_directive(self) -> bool {
        self == Self::Directive || self.is_conditional_directive()
    }

    /// Comments and directives, which may stand between any two tokens.
    pub fn is_extra(self) -> bool {
        self == Self::Comment || self.is_directive()
    }

    pub fn is_function(self) -> bool {
        matches!(
            self,
            Self::FunctionDefinition | Self::ConstructorDefinition | Self::DestructorDefinition | Self::Accessor
        )
    }

    /// Literals between double quotes.
    pub fn is_loop(self) -> bool {
        matches!(
            self,
            Self::ForStatement
                | Self::RangeForStatement
                | Self::ForeachStatement
                | Self::WhileStatement
                | Self::DoStatement
        )
    }

    pub fn is_quoted(self) -> bool {
        matches!(self, Self::StringLiteral | Self::NameLiteral | Self::FormatString)
    }
}

impl Field {
    pub fn of(id: u16) -> Self {
        static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| {
            let language = language();
            let field = |id| language.field_name_for_id(id).and_then(Field::named).unwrap_or(Field::None);
            (0..=language.field_count() as u16).map(field).collect()
        });
        FIELDS[usize::from(id)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_in_the_grammar() {
        for &(name, kind) in Kind::NAMES {
            assert_eq!(Kind::of(language().id_for_node_kind(name, true)), kind, "{name}");
        }
        for &(name, field) in Field::NAMES {
            assert_eq!(language().field_id_for_name(name).map(|id| Field::of(id.get())), Some(field), "{name}");
        }
    }
}
