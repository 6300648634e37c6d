-- Turn it on with `vim.lsp.enable('asl')`.
return {
  cmd = { 'asl', 'lsp' },
  filetypes = { 'angelscript' },
  root_markers = { 'asl.toml', 'Script', '.git' },
}
