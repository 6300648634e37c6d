; Generated from queries/brackets.scm by tests/editors. Do not edit.

("(" @open
  ")" @close)

("[" @open
  "]" @close)

("{" @open
  "}" @close)

("<" @open
  ">" @close)
