; Generated from queries/locals.scm by tests/editors. Do not edit.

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

(statement/variable_declaration
  declarator: (declarator
    name: (identifier) @local.definition.variable))

(for_statement
  initializer: (variable_declaration
    declarator: (declarator
      name: (identifier) @local.definition.variable)))

(loop_variable
  name: (identifier) @local.definition.variable)

(parameter
  name: (identifier) @local.definition.variable.parameter)

(lambda_expression
  parameters: (parameter_list
    (parameter
      name: (identifier) @local.definition.variable.builtin.lambda)))

(capture
  name: (identifier) @local.definition.label.capture)

(expression/identifier) @local.reference
