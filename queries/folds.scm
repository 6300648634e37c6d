; A function folds from its body, so that its macros and signature stay in view. That holds for a lambda too.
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
