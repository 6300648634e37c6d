-- Indents by indents.scm. Neovim does not read that itself, and its C indenting trips over `UFUNCTION()`.
local M = {}

local KEEP = -1

local function ends_after(node, row, column)
  local end_row, end_column = node:end_()
  -- A case goes on until the next begins.
  if node:type() == 'case_clause' and node:next_sibling() then
    end_row, end_column = node:next_sibling():start()
  end
  return end_row > row or (end_row == row and end_column > column)
end

--- The innermost indenting node that is open at a line's first character, and whether that character closes it.
local function enclosing(root, row, column)
  local query = assert(vim.treesitter.query.get('angelscript', 'indents'))
  local innermost, is_closed
  local previous_row = math.max(vim.fn.prevnonblank(row) - 1, 0)
  for _, match in query:iter_matches(root, 0, previous_row, row + 1) do
    local nodes = {}
    for id, captured in pairs(match) do
      nodes[query.captures[id]] = captured[1]
    end
    local node, closer = nodes['indent.begin'], nodes['indent.branch']
    local is_open = node:start() < row and ends_after(node, row, column)
    if is_open and (not innermost or node:byte_length() < innermost:byte_length()) then
      innermost, is_closed = node, closer and vim.treesitter.is_in_node_range(closer, row, column)
    end
  end
  return innermost, is_closed
end

--- The indent of the line where a node starts. A body that follows a wrapped head goes by the head's first line.
local function indent_at(node)
  local row, column = node:start()
  if node:type() == 'block' and vim.fn.getline(row + 1):sub(1, column):find('%)') then
    row = node:parent():field('body')[1] == node and node:parent():start() or row
  end
  return vim.fn.indent(row + 1)
end

--- The branch with no braces that starts a line. The query leaves out an `if` with an `else`, where no one node
--- spans just the lines to indent.
local function bare_branch(node, row)
  while node:parent() and node:parent():start() == row do
    node = node:parent()
  end
  local is_branch = node:start() == row and node:parent() and node:parent():type() == 'if_statement'
  return is_branch and node:type():find('_statement$') and node
end

--- The indent of a line, counted from 1, for 'indentexpr'.
function M.of(line)
  local root = require('asl.parser').load() and vim.treesitter.get_parser():parse()[1]:root()
  if not root or root:has_error() then
    return vim.fn.cindent(line)
  end

  local row, column = line - 1, #vim.fn.getline(line):match('^%s*')
  local first = root:named_descendant_for_range(row, column, row, column + 1) or root
  if first:type():find('directive$') or (first:type() == 'heredoc_literal' and first:start() < row) then
    return KEEP
  elseif first:type() == 'comment' and first:start() < row then
    return vim.fn.cindent(line)
  elseif first:type() == 'if_statement' and first:start() < row then
    -- An `else`.
    return indent_at(first)
  elseif first:type() == 'block' and first:start() == row and first:parent():type() == 'lambda_expression' then
    return indent_at(first:parent())
  end

  local branch = bare_branch(first, row)
  if branch then
    return indent_at(branch:parent()) + vim.fn.shiftwidth()
  end
  local node, is_closed = enclosing(root, row, column)
  if not node then
    return 0
  end
  return indent_at(node) + (is_closed and 0 or vim.fn.shiftwidth())
end

return M
