-- Compiles the repository's parser into Neovim's cache, and loads it.
local M = {}

local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)))
local folder = vim.fs.normalize(vim.fs.dirname(this_file) .. '/../../../../grammar/src')
local sources = { folder .. '/parser.c', folder .. '/scanner.c' }

-- Named after its sources, so that a parser never outlives the queries that were written for it.
local function library_path()
  local texts = {}
  for index, source in ipairs(sources) do
    local file = io.open(source, 'rb')
    if not file then
      error(source .. ' is missing; editors/neovim must stay inside its repository', 0)
    end
    texts[index] = file:read('*a')
    file:close()
  end
  return ('%s/asl/angelscript-%s.so'):format(vim.fn.stdpath('cache'), vim.fn.sha256(table.concat(texts)):sub(1, 16))
end

local function compiler()
  if vim.env.CC then
    return vim.split(vim.env.CC, '%s+', { trimempty = true })
  end
  for _, name in ipairs({ 'cc', 'gcc', 'clang' }) do
    if vim.fn.executable(name) == 1 then
      return { name }
    end
  end
  error('there is no C compiler; install gcc or clang, or set CC', 0)
end

local function build(library)
  vim.fn.mkdir(vim.fs.dirname(library), 'p')
  -- Another Neovim must never load half a file.
  local partial = ('%s.%d'):format(library, vim.uv.os_getpid())
  local command = vim.list_extend(compiler(), { '-shared', '-std=c11', '-O1', '-I', folder, '-o', partial })
  if vim.fn.has('win32') == 0 then
    table.insert(command, '-fPIC')
  end
  local result = vim.system(vim.list_extend(command, sources), { text = true }):wait()
  if result.code ~= 0 then
    error(('%s failed\n%s'):format(command[1], result.stderr), 0)
  end
  assert(vim.uv.fs_rename(partial, library))
end

local function add()
  local library = library_path()
  if not vim.uv.fs_stat(library) then
    build(library)
  end
  assert(vim.treesitter.language.add('angelscript', { path = library }))
end

local loaded

--- Whether the parser is ready. A failure is reported once and not tried again.
function M.load()
  if loaded == nil then
    local reason
    loaded, reason = pcall(add)
    if not loaded then
      vim.notify('asl: cannot load the parser: ' .. reason, vim.log.levels.WARN)
    end
  end
  return loaded
end

return M
