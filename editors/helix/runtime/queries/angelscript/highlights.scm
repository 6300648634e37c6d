; Generated from queries/highlights.scm by tests/editors. Do not edit.

(identifier) @variable

(member_identifier) @variable.other.member

(this) @variable.builtin

(type_identifier) @type

[
  (primitive_type)
  (auto_type)
  (any_type)
  (void_argument)
] @type.builtin

(scoped_identifier
  scope: (identifier) @namespace)

(scoped_identifier
  scope: (scoped_identifier
    name: (identifier) @namespace))

(scoped_type_identifier
  scope: (identifier) @namespace)

(scoped_type_identifier
  name: (identifier) @type)

((scoped_identifier
  scope: (identifier) @variable.builtin)
  (#eq? @variable.builtin "Super"))

(namespace_definition
  name: (identifier) @namespace)

(import_path
  (identifier) @namespace)

(enumerator
  name: (identifier) @constant)

(class_body
  (variable_declaration
    declarator: (declarator
      name: (identifier) @variable.other.member)))

(virtual_property
  name: (identifier) @variable.other.member)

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

(call_expression
  function: (identifier) @function)

(call_expression
  function: (scoped_identifier
    name: (identifier) @function))

(call_expression
  function: (member_expression
    member: (member_identifier) @function.method))

(number_literal) @constant.numeric

(boolean_literal) @constant.builtin.boolean

(null_literal) @constant.builtin

[
  (string_literal)
  (heredoc_literal)
  (format_string)
] @string

(name_literal) @string.special.symbol

(character_literal) @constant.character

(escape_sequence) @constant.character.escape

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
] @keyword.storage.type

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
] @keyword.storage.modifier

[
  "case"
  "else"
  "if"
  "switch"
] @keyword.control.conditional

(case_clause
  "default" @keyword.control.conditional)

[
  "break"
  "continue"
  "do"
  "fallthrough"
  "for"
  "foreach"
  "while"
] @keyword.control.repeat

"return" @keyword.control.return

[
  "catch"
  "try"
] @keyword.control.exception

[
  "export"
  "from"
  "import"
  "using"
] @keyword.control.import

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

(interpolation) @variable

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
  ] @keyword.capture)

(default_capture
  "=" @label.capture)

(capture
  name: (identifier) @label.capture)

(reference_capture
  name: (identifier) @label.capture)

(lambda_expression
  parameters: (parameter_list
    (parameter
      name: (identifier) @variable.builtin.lambda)))

(lambda_specifier) @keyword.storage.modifier
