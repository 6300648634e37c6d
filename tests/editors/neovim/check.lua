-- What the checks share. An error ends Neovim with a failure.
local M = {}

function M.equal(actual, expected, what)
  if not vim.deep_equal(actual, expected) then
    error(('%s: %s, not %s'):format(what, vim.inspect(actual), vim.inspect(expected)), 2)
  end
end

function M.wait_for(what, is_ready)
  assert(vim.wait(60000, is_ready, 50), 'waited in vain for ' .. what)
end

function M.lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

--- The row and column, from 0, of the character after the `^` in a piece of the buffer's text.
function M.find(place)
  local before, after = place:match('(.*)%^(.*)')
  for row, line in ipairs(M.lines()) do
    local start = line:find(before .. after, 1, true)
    if start then
      return row - 1, start - 1 + #before
    end
  end
  error('the buffer has no ' .. place, 2)
end

--- The tree-sitter capture that is drawn on top.
function M.capture(place)
  local captures = vim.treesitter.get_captures_at_pos(0, M.find(place))
  return assert(captures[#captures], place .. ' has no capture').capture
end

--- The colour and weight that tree-sitter and the semantic tokens give together.
function M.look(place)
  local found = vim.inspect_pos(0, M.find(place))
  local groups = vim.tbl_map(function(item) return item.hl_group end, found.treesitter)
  table.sort(found.semantic_tokens, function(a, b) return a.opts.priority < b.opts.priority end)
  for _, token in ipairs(found.semantic_tokens) do
    table.insert(groups, token.opts.hl_group)
  end
  local look = { fg = vim.api.nvim_get_hl(0, { name = 'Normal' }).fg }
  for _, group in ipairs(groups) do
    look = vim.tbl_extend('force', look, vim.api.nvim_get_hl(0, { name = group, link = false }))
  end
  return ('#%06x%s'):format(look.fg, look.bold and ' bold' or '')
end

--- Each part of the lambda in Door.as must look unlike the others, a plain variable and a string.
function M.parts_look_distinct()
  local seen = {}
  for _, place in ipairs({ '(^[Count]', '([^Count]', 'int ^Force', '^{Total}', 'int ^Plain', '^pushed' }) do
    local look = M.look(place)
    assert(not seen[look], ('%s looks like %s'):format(place, seen[look]))
    seen[look] = place
  end
end

return M
