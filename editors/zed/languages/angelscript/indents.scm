; Generated from queries/indents.scm by tests/editors. Do not edit.

(_
  "{"
  "}" @end) @indent

(_
  "("
  ")" @end .) @indent

(capture_list
  "]" @end) @indent

(case_clause) @indent

(if_statement
  consequence: [
    (expression_statement)
    (return_statement)
    (break_statement)
    (continue_statement)
  ]
  !alternative) @indent

(_
  body: (expression_statement) .) @indent
