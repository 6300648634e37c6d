; The capture names are nvim-treesitter's. Editors count the brackets that open on one line as one level, so the body
; of `Bind([Count]() {` is indented once.

(_
  "{"
  "}" @indent.branch @indent.end) @indent.begin

(_
  "("
  ")" @indent.branch @indent.end .) @indent.begin

(capture_list
  "]" @indent.branch @indent.end) @indent.begin

(case_clause) @indent.begin

; A body with no braces.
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
