if vim.b.did_indent then
  return
end
vim.b.did_indent = 1

-- Neovim reads indents.scm only through nvim-treesitter. `j1` makes C indenting follow a lambda in an argument list.
vim.bo.cindent = true
vim.bo.cinoptions = 'j1,(s,m1'
vim.b.undo_indent = 'setlocal cindent< cinoptions<'
