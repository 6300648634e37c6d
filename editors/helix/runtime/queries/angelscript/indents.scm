; Generated from queries/indents.scm by tests/editors. Do not edit.

(_
  "{"
  "}" @outdent) @indent

(_
  "("
  ")" @outdent .) @indent

(capture_list
  "]" @outdent) @indent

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
