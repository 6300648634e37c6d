; A use of a local takes the colour of its definition. Each `kind` is the definition's name in highlights.scm, for
; editors that want it spelled out. Where two patterns define one name, the last one wins.

[
  (function_definition)
  (function_declaration)
  (function_import)
  (constructor_definition)
  (delegate_declaration)
  (funcdef_declaration)
  (lambda_expression)
  (anonymous_function)
  (block)
  (switch_body)
  (for_statement)
  (range_for_statement)
  (foreach_statement)
] @local.scope

; Fields and globals are not locals.
(statement/variable_declaration
  declarator: (declarator
    name: (identifier) @local.definition)
  (#set! kind "variable"))

(for_statement
  initializer: (variable_declaration
    declarator: (declarator
      name: (identifier) @local.definition))
  (#set! kind "variable"))

(loop_variable
  name: (identifier) @local.definition
  (#set! kind "variable"))

(parameter
  name: (identifier) @local.definition
  (#set! kind "variable.parameter"))

(lambda_expression
  parameters: (parameter_list
    (parameter
      name: (identifier) @local.definition))
  (#set! kind "variable.parameter.lambda"))

; What `[=]` takes has no name here, so only the language server can colour it.
(capture
  name: (identifier) @local.definition
  (#set! kind "variable.capture"))

; Not every identifier: the `Count` of `Game::Count` or of `Draw(Count = 1)` is no local.
(expression/identifier) @local.reference
