local check = require('check')

check.equal(vim.bo.filetype, 'angelscript', 'filetype')
vim.treesitter.get_parser():parse(true)

-- Neovim has a tree-sitter of its own, which may refuse what ours accepts.
for _, name in ipairs({ 'highlights', 'locals', 'folds', 'indents', 'textobjects' }) do
  assert(vim.treesitter.query.get('angelscript', name), 'there is no query for ' .. name)
end

for place, capture in pairs({
  ['class ^ADoor'] = 'type',
  ['(int ^Count)'] = 'variable.parameter',
  ['(^[Count]'] = 'punctuation.special.capture',
  ['([^Count]'] = 'variable.capture',
  ['int ^Force'] = 'variable.parameter.lambda',
  ['Rows^['] = 'punctuation.bracket',
  ['^pushed'] = 'string',
  ['^{Total}'] = 'punctuation.special',
  ['{^Total}'] = 'variable',
}) do
  check.equal(check.capture(place), capture, place)
end

check.parts_look_distinct()
-- Loading a scheme clears every group first.
vim.cmd.colorscheme('default')
check.parts_look_distinct()

local first, last = check.find('^AddLambda') + 1, check.find('^});') + 1
check.equal(vim.fn.foldclosed(first), -1, 'the closed fold at the start')
vim.cmd(first .. 'foldclose')
check.equal({ vim.fn.foldclosed(first), vim.fn.foldclosedend(first) }, { first, last }, "the lambda's fold")
vim.cmd('normal! zR')

vim.bo.filetype = 'text'
check.equal({ vim.wo.foldmethod, vim.b.ts_highlight }, { 'manual' }, 'what another filetype inherits')
