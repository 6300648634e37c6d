if vim.b.did_indent then
  return
end
vim.b.did_indent = 1

vim.bo.indentexpr = "v:lua.require'asl.indent'.of(v:lnum)"
-- For half-typed code: `j1` follows a lambda in an argument list, and `+0` does not indent after a macro.
vim.bo.cinoptions = 'j1,+0,(s,m1'
vim.b.undo_indent = 'setlocal indentexpr< cinoptions<'
