; Where patterns overlap, the last one wins.

(identifier) @variable

(member_identifier) @property

(this) @variable.builtin

; Types

(type_identifier) @type

[
  (primitive_type)
  (auto_type)
  (any_type)
  (void_argument)
] @type.builtin

(scoped_identifier
  scope: (identifier) @module)

(scoped_identifier
  scope: (scoped_identifier
    name: (identifier) @module))

(scoped_type_identifier
  scope: (identifier) @module)

(scoped_type_identifier
  name: (identifier) @type)

((scoped_identifier
  scope: (identifier) @variable.builtin)
  (#eq? @variable.builtin "Super"))

; Declarations

(namespace_definition
  name: (identifier) @module)

(import_path
  (identifier) @module)

(enumerator
  name: (identifier) @constant)

(class_body
  (variable_declaration
    declarator: (declarator
      name: (identifier) @property)))

(virtual_property
  name: (identifier) @property)

(parameter
  name: (identifier) @variable.parameter)

(named_argument
  name: (identifier) @variable.parameter)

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

; Calls

(call_expression
  function: (identifier) @function.call)

(call_expression
  function: (scoped_identifier
    name: (identifier) @function.call))

(call_expression
  function: (member_expression
    member: (member_identifier) @function.method.call))

; Literals

(number_literal) @number

(boolean_literal) @boolean

(null_literal) @constant.builtin

[
  (string_literal)
  (heredoc_literal)
  (format_string)
] @string

(name_literal) @string.special.symbol

(character_literal) @character

(escape_sequence) @string.escape

(comment) @comment

; Punctuation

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

; Keywords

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
] @keyword.type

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
] @keyword.modifier

[
  "case"
  "else"
  "if"
  "switch"
] @keyword.conditional

(case_clause
  "default" @keyword.conditional)

[
  "break"
  "continue"
  "do"
  "fallthrough"
  "for"
  "foreach"
  "while"
] @keyword.repeat

"return" @keyword.return

[
  "catch"
  "try"
] @keyword.exception

[
  "export"
  "from"
  "import"
  "using"
] @keyword.import

[
  "and"
  "cast"
  "Cast"
  "is"
  "!is"
  "not"
  "or"
  "xor"
] @keyword.operator

[
  (if_directive)
  (elif_directive)
  (else_directive)
  (endif_directive)
  (directive)
] @keyword.directive

; Format strings

(interpolation) @embedded

(interpolation
  [
    "{"
    "}"
  ] @punctuation.special)

(format_specifier) @string.special

; Lambdas

(capture_list
  [
    "["
    "]"
  ] @punctuation.special.capture)

(default_capture
  "=" @variable.capture)

(capture
  name: (identifier) @variable.capture)

(reference_capture
  name: (identifier) @variable.capture)

(lambda_expression
  parameters: (parameter_list
    (parameter
      name: (identifier) @variable.parameter.lambda)))

(lambda_specifier) @keyword.modifier
