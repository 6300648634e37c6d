local check = require('check')

local function text()
  return table.concat(check.lines(), '\n')
end

local indented = text()
vim.cmd('%left')
vim.cmd('silent normal! gg=G')
check.equal(text(), indented, 'the indented script')

--- Types on a new line under a place, and expects these lines there.
local function type_under(place, keys, expected)
  local line = check.find(place) + 1
  vim.cmd(('%dnormal! o%s'):format(line, keys))
  check.equal(vim.list_slice(check.lines(), line + 1, line + #expected), expected, keys)
end

type_under('^case 1:', 'First();', { '\t\t\t\tFirst();' })
type_under('^}, 0.5', 'Bind([Count]() {\rInner();\r});\rNext();', {
  '\t\tBind([Count]() {',
  '\t\t\tInner();',
  '\t\t});',
  '\t\tNext();',
})
type_under('^int Count = 0;', 'UPROPERTY()\rint Typed;', { '\tUPROPERTY()', '\tint Typed;' })
