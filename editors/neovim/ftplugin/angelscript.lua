vim.bo.commentstring = '// %s'
vim.bo.comments = 's1:/*,mb:*,ex:*/,://'
vim.b.undo_ftplugin = 'setlocal commentstring< comments<'

if not require('asl.parser').load() then
  return
end
vim.treesitter.start()

local window = vim.wo[0][0]
window.foldmethod = 'expr'
window.foldexpr = 'v:lua.vim.treesitter.foldexpr()'
-- Without this, Neovim opens a file with every fold closed.
if vim.go.foldlevelstart < 0 then
  window.foldlevel = 99
end

vim.b.undo_ftplugin = vim.b.undo_ftplugin .. ' foldmethod< foldexpr< foldlevel< | call v:lua.vim.treesitter.stop()'
