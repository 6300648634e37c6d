-- No colour scheme knows the lambda groups, so each borrows one that stands out even in the default scheme.
local links = {
  ['@punctuation.special.capture'] = 'Keyword',
  ['@variable.capture'] = 'Identifier',
  ['@variable.parameter.lambda'] = 'DiagnosticWarn',
  ['@embedded'] = '@variable',
  -- Neovim does not colour through locals.scm. Inside a body, these come from `asl lsp`.
  ['@lsp.typemod.variable.captured'] = '@variable.capture.angelscript',
  ['@lsp.typemod.parameter.lambda'] = '@variable.parameter.lambda.angelscript',
}

-- For these the server's tokens are coarser than the queries: to it, `this` is a keyword like any other. `@lsp` has
-- no style, so the queries' colours show through.
for _, token in ipairs({ 'keyword', 'operator', 'string', 'type' }) do
  links['@lsp.type.' .. token] = '@lsp'
end

-- A default link gives way to the user's own, and outlives a change of scheme.
for group, target in pairs(links) do
  vim.api.nvim_set_hl(0, group .. '.angelscript', { link = target, default = true })
end
