; Generated from queries/textobjects.scm by tests/editors. Do not edit.

[
  (function_definition)
  (function_declaration)
  (constructor_definition)
  (destructor_definition)
  (lambda_expression)
  (anonymous_function)
] @function.outer

(function_definition
  body: (block
    "{"
    (_)+ @function.inner
    "}"))

(constructor_definition
  body: (block
    "{"
    (_)+ @function.inner
    "}"))

(destructor_definition
  body: (block
    "{"
    (_)+ @function.inner
    "}"))

(lambda_expression
  body: (block
    "{"
    (_)+ @function.inner
    "}"))

(anonymous_function
  body: (block
    "{"
    (_)+ @function.inner
    "}"))

[
  (class_definition)
  (struct_definition)
  (interface_definition)
  (enum_definition)
] @class.outer

(class_body
  "{"
  (_)+ @class.inner
  "}")

(interface_body
  "{"
  (_)+ @class.inner
  "}")

(enum_body
  "{"
  [
    (_)
    ","
  ]+ @class.inner
  "}")

(parameter_list
  (_) @parameter.inner @parameter.outer
  .
  ","? @parameter.outer)

(argument_list
  (_) @parameter.inner @parameter.outer
  .
  ","? @parameter.outer)

(capture_list
  (_) @parameter.inner @parameter.outer
  .
  ","? @parameter.outer)

(comment) @comment.inner

(comment)+ @comment.outer
