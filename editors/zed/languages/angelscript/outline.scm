; Generated from queries/tags.scm by tests/editors. Do not edit.

(namespace_definition
  name: (_) @name) @item

[
  (class_definition
    name: (_) @name)
  (struct_definition
    name: (_) @name)
] @item

(interface_definition
  name: (_) @name) @item

[
  (enum_definition
    name: (_) @name)
  (delegate_declaration
    name: (_) @name)
  (funcdef_declaration
    name: (_) @name)
  (typedef_declaration
    name: (_) @name)
] @item

[
  (enumerator
    name: (_) @name)
  (asset_definition
    name: (_) @name)
] @item

(source_file
  (function_definition
    name: (_) @name) @item)

(namespace_body
  (function_definition
    name: (_) @name) @item)

(class_body
  [
    (function_definition
      name: (_) @name)
    (constructor_definition
      name: (_) @name)
    (destructor_definition
      name: (_) @name)
  ] @item)

(interface_body
  (function_declaration
    name: (_) @name) @item)

(class_body
  (variable_declaration
    declarator: (declarator
      name: (_) @name) @item))

(virtual_property
  name: (_) @name) @item

(declarator
  name: (_) @name
  value: (lambda_expression)) @item

(lambda_expression
  captures: (_) @name) @item
