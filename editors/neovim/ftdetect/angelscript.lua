-- Neovim takes `.as` for ATLAS otherwise.
vim.filetype.add({ extension = { as = 'angelscript' } })
