; Generated from queries/indents.scm by tests/editors. Do not edit.

(_
  "{"
  "}" @indent.branch @indent.end) @indent.begin

(_
  "("
  ")" @indent.branch @indent.end .) @indent.begin

(capture_list
  "]" @indent.branch @indent.end) @indent.begin

(case_clause) @indent.begin

(if_statement
  consequence: [
    (expression_statement)
    (return_statement)
    (break_statement)
    (continue_statement)
  ]
  !alternative) @indent.begin

(_
  body: (expression_statement) .) @indent.begin
