; No two patterns define the same name, so that an outline can list every match.

(namespace_definition
  name: (_) @name) @definition.module

[
  (class_definition
    name: (_) @name)
  (struct_definition
    name: (_) @name)
] @definition.class

(interface_definition
  name: (_) @name) @definition.interface

[
  (enum_definition
    name: (_) @name)
  (delegate_declaration
    name: (_) @name)
  (funcdef_declaration
    name: (_) @name)
  (typedef_declaration
    name: (_) @name)
] @definition.type

[
  (enumerator
    name: (_) @name)
  (asset_definition
    name: (_) @name)
] @definition.constant

(source_file
  (function_definition
    name: (_) @name) @definition.function)

(namespace_body
  (function_definition
    name: (_) @name) @definition.function)

(class_body
  [
    (function_definition
      name: (_) @name)
    (constructor_definition
      name: (_) @name)
    (destructor_definition
      name: (_) @name)
  ] @definition.method)

(interface_body
  (function_declaration
    name: (_) @name) @definition.method)

(class_body
  (variable_declaration
    declarator: (declarator
      name: (_) @name) @definition.field))

(virtual_property
  name: (_) @name) @definition.field

; `auto Add = [](int A) { ... };`
(declarator
  name: (_) @name
  value: (lambda_expression)) @definition.function

; The capture list is the nearest thing that a lambda has to a name.
(lambda_expression
  captures: (_) @name) @definition.lambda

(call_expression
  function: [
    (identifier) @name
    (scoped_identifier
      name: (_) @name)
    (member_expression
      member: (member_identifier) @name)
  ]) @reference.call

(base_list
  (type_identifier) @name) @reference.class
