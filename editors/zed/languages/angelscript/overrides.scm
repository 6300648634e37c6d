; Generated from queries/highlights.scm by tests/editors. Do not edit.

[
  (string_literal)
  (heredoc_literal)
  (format_string)
] @string

(name_literal) @string

(comment) @comment.inclusive
