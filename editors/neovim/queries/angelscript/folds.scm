; Generated from queries/folds.scm by tests/editors. Do not edit.

[
  (namespace_body)
  (class_body)
  (interface_body)
  (enum_body)
  (virtual_property)
  (block)
  (switch_body)
  (case_clause)
  (capture_list)
  (initializer_list)
  (comment)
  (heredoc_literal)
] @fold
