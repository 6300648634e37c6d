; Generated from queries/textobjects.scm by tests/editors. Do not edit.

[
  (function_definition)
  (function_declaration)
  (constructor_definition)
  (destructor_definition)
  (lambda_expression)
  (anonymous_function)
] @function.around

(function_definition
  body: (block
    "{"
    (_)+ @function.inside
    "}"))

(constructor_definition
  body: (block
    "{"
    (_)+ @function.inside
    "}"))

(destructor_definition
  body: (block
    "{"
    (_)+ @function.inside
    "}"))

(lambda_expression
  body: (block
    "{"
    (_)+ @function.inside
    "}"))

(anonymous_function
  body: (block
    "{"
    (_)+ @function.inside
    "}"))

[
  (class_definition)
  (struct_definition)
  (interface_definition)
  (enum_definition)
] @class.around

(class_body
  "{"
  (_)+ @class.inside
  "}")

(interface_body
  "{"
  (_)+ @class.inside
  "}")

(enum_body
  "{"
  [
    (_)
    ","
  ]+ @class.inside
  "}")

(comment)+ @comment.around
