# The language server, in Neovim, set up as the manual says.
conda neovim nvim
PATH="$(dirname "$ZX81"):$PATH" HOME="$SCRATCH" nvim --clean --headless -l tests/editors/neovim-lsp.lua
