local check = require('check')

check.equal({ vim.bo.filetype, vim.bo.commentstring }, { 'angelscript', '// %s' }, 'settings')
check.equal(vim.b.ts_highlight, nil, 'highlighting')
local messages = vim.fn.execute('messages')
assert(messages:find('asl: cannot load the parser: false failed', 1, true), messages)
