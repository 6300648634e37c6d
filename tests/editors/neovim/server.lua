local check = require('check')

local function uncaptured()
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic) return diagnostic.code == 'ASL003' end)
end

check.wait_for('the diagnostic', uncaptured)
check.equal(vim.fs.basename(vim.lsp.get_clients({ name = 'asl' })[1].root_dir), 'Game', 'the root')
local row, column = check.find('Rows[^Count]')
check.equal({ uncaptured().lnum, uncaptured().col }, { row, column }, "the diagnostic's place")

vim.api.nvim_win_set_cursor(0, { row + 1, column })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == 'Capture `Count`' end })
check.wait_for('the fix', function() return vim.bo.modified and not uncaptured() end)
vim.cmd('silent write')

vim.treesitter.get_parser():parse(true)
check.wait_for('a captured variable to be coloured', function()
  -- Tokens become highlights only when a window is drawn.
  vim.cmd('redraw!')
  return check.look('Rows[^Count]') == check.look('([^Count]') and check.look('Rows[^Count]') ~= check.look('^Rows')
end)
check.parts_look_distinct()
check.equal(check.look('(^[Count]'), check.look('^class'), 'a capture list')
check.equal(check.look('+ ^Force'), check.look('int ^Force'), 'a use of a lambda parameter')
check.equal(check.look('Shadow(^Count)'), check.look('int ^Plain'), 'a local that hides a capture')
