-- Works `zx81 lsp` through Neovim's own client, set up by the lines in docs/editors.md.
-- Usage, from the project's root and with zx81 on PATH: nvim --clean --headless -l tests/editors/neovim-lsp.lua

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()
vim.cmd("filetype on")
local folder = vim.fn.tempname()
vim.fn.mkdir(folder)

---@param what string
---@param holds fun(): any
local function eventually(what, holds)
  local has_held = vim.wait(60000, function() return holds() and true or false end, 10)
  assert(has_held, what .. "\n" .. table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n"))
  io.write("ok ", what, "\n")
end

---@param name string
---@param lines string[]
local function open(name, lines)
  vim.fn.writefile(lines, folder .. "/" .. name)
  vim.cmd("edit! " .. folder .. "/" .. name)
  eventually("attaches to " .. name, function() return vim.lsp.get_clients({ bufnr = 0 })[1] end)
end

---@param pattern string
local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

---@param what string
---@param line integer
---@param text string
local function line_becomes(what, line, text)
  eventually(what, function() return vim.fn.getline(line) == text end)
end

---@param message string
---@return vim.Diagnostic?
local function diagnostic(message)
  return vim.iter(vim.diagnostic.get(0)):find(function(it) return it.message:find(message, 1, true) end)
end

---@param title string
local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(it) return vim.startswith(it.title, title) end })
end

--- The text of the hover that opens where `pattern` starts.
---@param pattern string
---@param text string
local function hover_says(pattern, text)
  go_to(pattern)
  vim.lsp.buf.hover()
  eventually("hover says " .. text, function() return vim.b.lsp_floating_preview end)
  local window = vim.b.lsp_floating_preview
  local shown = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
  assert(shown:find(text, 1, true), shown)
  vim.api.nvim_win_close(window, true)
  vim.b.lsp_floating_preview = nil
end

---@param method string
---@return any
local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  return assert(vim.lsp.get_clients({ bufnr = 0 })[1]:request_sync(method, params, 60000, vim.fn.bufnr())).result
end

--- Adds a half-typed line, and expects a completion at its end.
---@param typed string
---@param label string
local function completes(typed, label)
  vim.fn.append("$", typed .. " ")
  vim.fn.cursor(vim.fn.line("$"), #typed + 1)
  local items = ask("textDocument/completion")
  eventually("completes " .. label, function() return vim.iter(items):find(function(it) return it.label == label end) end)
end

open("game.bas", { "1 S=0", "2 GOSUB 7", '3 PRINT "🮏🮏";S;PEEK 16396', "4 STOP", "7 LET S=S+1", "8 RETURN" })
eventually("an error is shown", function() return diagnostic("expected LET") end)
go_to("S=0")
act("Insert LET")
line_becomes("a quick fix mends it", 1, "1 LET S=0")
eventually("the error goes", function() return #vim.diagnostic.get(0) == 0 end)

go_to("7")
vim.lsp.buf.definition()
eventually("goes to a line", function() return vim.fn.line(".") == 5 end)

go_to("S;")
local references = {}
vim.lsp.buf.references(nil, { on_list = function(list) references = list.items end })
eventually("finds references", function() return #references == 4 end)
vim.lsp.buf.rename("SCORE")
line_becomes("renames, past wide characters", 3, '3 PRINT "🮏🮏";SCORE;PEEK 16396')
act("Renumber from 10")
line_becomes("renumbers", 2, "20 GOSUB 50")

hover_says("GOSUB", "Keys: H, at the K cursor")
hover_says("16396", "D_FILE")
hover_says("20", "left in 1K")
eventually("colours", function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 1, 4)
  return tokens and tokens[1] and tokens[1].type == "keyword"
end)

vim.fn.setline(4, "40 PRINT AT 22,0;")
eventually("a finding is shown as it is typed", function() return diagnostic("AT's row is 22") end)
completes("70 PRINT SC", "SCORE")

open("game.zxtest", { "load game.bas", "wiat ready" })
eventually("a script's mistake is shown", function() return (diagnostic("wiat") or {}).lnum == 1 end)
completes("expect re", "report")

local client = vim.lsp.get_clients()[1]
client:stop()
eventually("the server exits", function() return client.rpc.is_closing() end)
