-- Edits a program and a spec in Neovim, in the current folder, with both language servers attached.
local bin = os.getenv("AG_BIN")
local ag = dofile(os.getenv("AG_CHECKOUT") .. "/editors/neovim/ag.lua")

vim.deprecate = function(name) error(name .. " is deprecated") end

local function expect(what, wanted, get)
  if not vim.wait(20000, function() return get() == wanted end, 10) then
    error(string.format("%s: expected %q, found %q", what, wanted, tostring(get())))
  end
  io.stdout:write("ok: " .. what .. "\n")
end

local function open(name, lines)
  vim.fn.writefile(lines, name)
  vim.cmd("edit " .. vim.fn.fnameescape(name))
end

-- Each diagnostic with the text that Neovim underlines for it.
local function diagnostics(buffer)
  local found = {}
  for _, each in ipairs(vim.diagnostic.get(buffer or 0)) do
    local line = vim.api.nvim_buf_get_lines(buffer or 0, each.lnum, each.lnum + 1, true)[1]
    table.insert(found, "[" .. line:sub(each.col + 1, each.end_col) .. "] " .. each.message)
  end
  return table.concat(found, "\n")
end

local function moveTo(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") ~= 0, pattern)
end

local function type(keys) vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "x", false) end
local function cursor() return vim.fn.expand("%:t") .. ": " .. vim.fn.getline("."):sub(vim.fn.col(".")) end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  params.context = { includeDeclaration = true }
  return select(2, next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 20000))).result
end

local function joined(items, field) return table.concat(vim.tbl_map(function(each) return each[field] end, items), " ") end

local function editProgram()
  open("é 1.java", {
    "class Point { /* 𐐀é */ int x; Point moved() { return this; } }",
    'class Main { int f(Point p) { String s = "𐐀😀é"; return s; } }',
  })
  expect("an error after astral characters", "[s] expected int, found String", diagnostics)
  moveTo("return \\zss;")
  type("clp.moved().y<Esc>")
  expect("an error while typing", "[y] unknown variable 'y'", diagnostics)
  expect("completion of members", "equals hashCode moved toString x", function() return joined(ask("completion"), "label") end)
  type("rx")
  expect("no error once it is mended", "", diagnostics)
  expect("hover", "variable x: int", function() return ask("hover").contents.value:match("^[^,]*") end)
  expect("references, as byte columns", "32 73", function()
    return joined(vim.lsp.util.locations_to_items(ask("references"), "utf-16"), "col")
  end)
  type("gd")
  expect("go to definition", "é 1.java: x; Point moved() { return this; } }", cursor)
  vim.cmd("write")
end

local function editSpec()
  vim.fn.writefile({ "// A library.", "/* 𐐀é */ type int; fn one(): Type = real;", "syn type: Type;" }, "bäse.ag")
  open("main.ag", { "language main;", 'import "bäse.ag";', "E : '😀' { E.type = int; } ;" })
  local main = vim.api.nvim_get_current_buf()
  expect("an error in an import", "[\"bäse.ag\"] there is an error in bäse.ag: unknown name 'real'", diagnostics)
  moveTo("= \\zsint")
  type("gd")
  expect("go to definition in an import", "bäse.ag: int; fn one(): Type = real;", cursor)
  -- Its own analysis must have replaced what the importer's said of it.
  ask("definition")
  expect("the error where it lies", "[real] unknown name 'real'", diagnostics)
  moveTo("real")
  type("cwint<Esc>:write<CR>")
  expect("no error in the importer once it is saved", "", function() return diagnostics(main) end)
  vim.api.nvim_set_current_buf(main)
  moveTo("= \\zsint")
  type("cwbool<Esc>")
  expect("an error in a spec while typing", "[bool] unknown name 'bool'", diagnostics)
end

ag.serve("*.java", { bin .. "/minijava-check", "--lsp" })
ag.serve("*.ag", { bin .. "/agc", "lsp" })
local passed, failure = pcall(function() editProgram() editSpec() end)
io.stderr:write(passed and "\n" or "\nerror: " .. failure .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
