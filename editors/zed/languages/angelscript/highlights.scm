; Generated from queries/highlights.scm by tests/editors. Do not edit.

(identifier) @variable

(member_identifier) @property

(this) @variable.special

(type_identifier) @type

[
  (primitive_type)
  (auto_type)
  (any_type)
  (void_argument)
] @type

(scoped_identifier
  scope: (identifier) @type)

(scoped_identifier
  scope: (scoped_identifier
    name: (identifier) @type))

(scoped_type_identifier
  scope: (identifier) @type)

(scoped_type_identifier
  name: (identifier) @type)

((scoped_identifier
  scope: (identifier) @variable.special)
  (#eq? @variable.special "Super"))

(namespace_definition
  name: (identifier) @type)

(import_path
  (identifier) @type)

(enumerator
  name: (identifier) @constant)

(class_body
  (variable_declaration
    declarator: (declarator
      name: (identifier) @property)))

(virtual_property
  name: (identifier) @property)

(parameter
  name: (identifier) @variable)

(named_argument
  name: (identifier) @variable)

(function_definition
  name: (identifier) @function)

(function_declaration
  name: (identifier) @function)

(function_import
  name: (identifier) @function)

(constructor_definition
  name: (identifier) @constructor)

(destructor_definition
  name: (identifier) @constructor)

(access_declaration
  name: (identifier) @label)

(access_specifier
  name: (identifier) @label)

(macro
  name: (identifier) @attribute)

(macro_arguments
  (identifier) @attribute)

(metadata) @attribute

(call_expression
  function: (identifier) @function)

(call_expression
  function: (scoped_identifier
    name: (identifier) @function))

(call_expression
  function: (member_expression
    member: (member_identifier) @function))

(number_literal) @number

(boolean_literal) @boolean

(null_literal) @constant

[
  (string_literal)
  (heredoc_literal)
  (format_string)
] @string

(name_literal) @string.special.symbol

(character_literal) @string

(escape_sequence) @string.escape

(comment) @comment

[
  "("
  ")"
  "["
  "]"
  "[]"
  "{"
  "}"
] @punctuation.bracket

[
  ","
  "."
  ":"
  "::"
  ";"
] @punctuation.delimiter

[
  "="
  "+="
  "-="
  "*="
  "/="
  "%="
  "**="
  "&="
  "|="
  "^="
  "<<="
  ">>="
  ">>>="
  "+"
  "-"
  "*"
  "/"
  "%"
  "**"
  "++"
  "--"
  "&"
  "|"
  "^"
  "~"
  "<<"
  ">>"
  ">>>"
  "=="
  "!="
  "<"
  "<="
  ">"
  ">="
  "!"
  "&&"
  "||"
  "^^"
  "?"
  "@"
  "->"
  "..."
] @operator

(type_argument_list
  [
    "<"
    ">"
  ] @punctuation.bracket)

(cast_expression
  [
    "<"
    ">"
  ] @punctuation.bracket)

[
  "access"
  "asset"
  "default"
  "function"
  "get"
  "of"
  "set"
] @keyword

[
  "class"
  "delegate"
  "enum"
  "event"
  "funcdef"
  "interface"
  "namespace"
  "struct"
  "typedef"
] @keyword

[
  (modifier)
  (function_attribute)
  (delegate_specifier)
  (access_modifier)
  "const"
  "in"
  "inout"
  "out"
  "private"
  "protected"
] @keyword

[
  "case"
  "else"
  "if"
  "switch"
] @keyword

(case_clause
  "default" @keyword)

[
  "break"
  "continue"
  "do"
  "fallthrough"
  "for"
  "foreach"
  "while"
] @keyword

"return" @keyword

[
  "catch"
  "try"
] @keyword

[
  "export"
  "from"
  "import"
  "using"
] @keyword

[
  "and"
  "cast"
  "Cast"
  "is"
  "!is"
  "not"
  "or"
  "xor"
] @keyword

[
  (if_directive)
  (elif_directive)
  (else_directive)
  (endif_directive)
  (directive)
] @preproc

(interpolation) @embedded

(interpolation
  [
    "{"
    "}"
  ] @punctuation.special)

(format_specifier) @string.special

(capture_list
  [
    "["
    "]"
  ] @keyword)

(default_capture
  "=" @constant)

(capture
  name: (identifier) @constant)

(reference_capture
  name: (identifier) @constant)

(lambda_expression
  parameters: (parameter_list
    (parameter
      name: (identifier) @variable.special)))

(lambda_specifier) @keyword
