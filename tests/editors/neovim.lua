-- Edits a program, a project and a spec in Neovim, in the current folder, with their language servers attached.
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
  for _, one in ipairs(vim.diagnostic.get(buffer or 0)) do
    local line = vim.api.nvim_buf_get_lines(buffer or 0, one.lnum, one.lnum + 1, true)[1]
    table.insert(found, "[" .. line:sub(one.col + 1, one.end_col) .. "] " .. one.message)
  end
  return table.concat(found, "\n")
end

local function moveTo(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") ~= 0, pattern)
end

local function type(keys) vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "x", false) end
local function cursor() return vim.fn.expand("%:t") .. ": " .. vim.fn.getline("."):sub(vim.fn.col(".")) end

-- The result, or the message of the error.
local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  params.context = { includeDeclaration = true }
  local name = method:find("^workspace/") and method or "textDocument/" .. method
  local _, answer = next(vim.lsp.buf_request_sync(0, name, params, 20000))
  local failure = answer.err or answer.error
  return failure and failure.message or answer.result
end

local function lineOf(buffer, number) return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1] end

-- The text of the current buffer from a position of the protocol, for so many code units or to the end of the line.
local function textAt(position, units)
  local line = lineOf(0, position.line + 1)
  local function byte(unit) return #vim.fn.matchstr(line, "^.\\{" .. unit .. "}") end
  local function offset(unit)
    local characters = 0
    while unit > 0 do
      unit = unit - (byte(characters + 1) - byte(characters) == 4 and 2 or 1)
      characters = characters + 1
    end
    return byte(characters)
  end
  return line:sub(offset(position.character) + 1, units and offset(position.character + units))
end

local function textOf(range) return textAt(range.start, range["end"].character - range.start.character) end
local function each(items, describe) return table.concat(vim.tbl_map(describe, items), " ") end

local function joined(items, field) return each(items, function(item) return item[field] end) end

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
  expect("hover", "int Point.x", function() return ask("hover").contents.value end)
  expect("references, as byte columns", "32 73", function()
    return joined(vim.lsp.util.locations_to_items(ask("references"), "utf-16"), "col")
  end)
  type("gd")
  expect("go to definition", "é 1.java: x; Point moved() { return this; } }", cursor)
  vim.cmd("write")
end

local function editProject()
  vim.fn.writefile({ "/// Counts the 😀.", 'let _ = "𐐀"; pub let café = 1;', "let secret = 2;" }, "lib.edited")
  open("mäin.edited", {
    "use lib;",
    "fn f(é: int?) {",
    '  if é { "😀"; let sum = é + lib.café; }',
    '  "😀"; lib.kafé;',
    "}",
  })
  local everything = { range = { start = { line = 0, character = 0 }, ["end"] = { line = 5, character = 0 } } }
  expect("a misspelt name in a project", "[kafé] unknown name 'kafé'; did you mean 'café'?", diagnostics)
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  moveTo("kafé")
  type("<F4>")
  expect("its fix, as a code action", '  "😀"; lib.café;', function() return lineOf(0, 4) end)
  expect("no error after the fix", "", diagnostics)

  local function hover() return ask("hover").contents.value end
  moveTo("= \\zsé")
  expect("hover with the type at the use", "let é: int?\nhere: int", hover)
  expect("highlights", "é é é", function() return each(ask("documentHighlight"), function(it) return textOf(it.range) end) end)
  expect("inlay hints", ": int| = é + lib.café; }", function()
    return each(ask("inlayHint", everything), function(hint) return hint.label .. "|" .. textAt(hint.position) end)
  end)
  expect("the outline", "[Field] lib [Function] f", function()
    return each(ask("documentSymbol"), function(it)
      return "[" .. vim.lsp.protocol.SymbolKind[it.kind] .. "] " .. textOf(it.selectionRange)
    end)
  end)
  expect("folding", "1-3", function() return each(ask("foldingRange"), function(it) return it.startLine .. "-" .. it.endLine end) end)
  expect("workspace symbols", "lib.edited 2:25", function()
    return each(vim.lsp.util.locations_to_items({ ask("workspace/symbol", { query = "caf" })[1].location }, "utf-16"),
      function(it) return vim.fn.fnamemodify(it.filename, ":t") .. " " .. it.lnum .. ":" .. it.col end)
  end)
  expect("semantic tokens", '"😀"=15 ;=13 lib=2 .=13 café=0 ;=13', function()
    local data, at, found = ask("semanticTokens/full").data, { line = 0, character = 0 }, {}
    for i = 1, #data, 5 do
      at = { line = at.line + data[i], character = data[i + 1] + (data[i] == 0 and at.character or 0) }
      if at.line == 3 then table.insert(found, textAt(at, data[i + 2]) .. "=" .. data[i + 3]) end
    end
    return table.concat(found, " ")
  end)

  local function labels() return joined(ask("completion"), "label") end
  moveTo("lib.\\zscafé")
  expect("completion without private names", "café", labels)
  vim.api.nvim_buf_set_lines(0, 4, 4, true, { "  let n = 1", "  l" })
  vim.fn.cursor(6, 3)
  expect("completion after a line without its end", "lib n print é fn if let match pub use", labels)
  vim.api.nvim_buf_set_lines(0, 4, 6, true, { "  match é { Some(x) => x,", "  N };" })
  vim.fn.cursor(6, 3)
  expect("completion at a new arm", "Nothing Some", labels)
  vim.api.nvim_buf_set_lines(0, 4, 6, true, {})

  moveTo("lib.\\zscafé")
  expect("the name to rename", "café", function() return textOf(ask("prepareRename")) end)
  expect("a rename that clashes", "'secret' would cause an error at lib.edited:3:5: 'secret' is already declared in this scope",
    function() return ask("rename", { newName = "secret" }) end)
  vim.ui.input = function(_, confirm) confirm("thé") end
  type("<F2>")
  expect("rename in this file", '  "😀"; lib.thé;', function() return lineOf(0, 4) end)
  expect("rename in the other", 'let _ = "𐐀"; pub let thé = 1;', function() return lineOf(vim.fn.bufnr("lib.edited"), 2) end)
  vim.cmd("wall")
  expect("no error after the rename", "", diagnostics)

  vim.api.nvim_buf_set_lines(0, 0, 0, true, { "/// Für 😀.", "let n = 1;" })
  moveTo("let \\zsn")
  expect("hover with a doc comment", "let n: int\n\nFür 😀.", hover)
  vim.api.nvim_buf_set_lines(0, 4, 5, true, { "  if é { let sum = 1; n; }" })
  moveTo("sum")
  expect("a rename that captures", "'n' would change what the name at mäin.edited:5:23 means",
    function() return ask("rename", { newName = "n" }) end)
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
  moveTo("E.\\zstype")
  expect("the sort of an attribute", "syn type: Type", function() return ask("hover").contents.value end)
  expect("completion of attributes", "text type", function() return joined(ask("completion"), "label") end)
  expect("the outline of a spec", "E", function() return joined(ask("documentSymbol"), "name") end)
  expect("references in a spec", "type type", function()
    return each(vim.lsp.util.locations_to_items(ask("references"), "utf-16"), function(it) return it.text:sub(it.col, it.col + 3) end)
  end)
  vim.ui.input = function(_, confirm) confirm("Expr") end
  moveTo("^E")
  type("<F2>")
  expect("rename in a spec", "Expr : '😀' { Expr.type = int; } ;", function() return lineOf(0, 3) end)
  moveTo("= \\zsint")
  type("cwbool<Esc>")
  expect("an error in a spec while typing", "[bool] unknown name 'bool'", diagnostics)
end

ag.serve("*.java", { bin .. "/minijava-check", "--lsp" })
ag.serve("*.edited", { bin .. "/agc", "run", os.getenv("AG_CHECKOUT") .. "/tests/cases/names-editor.ag", "--lsp", "-I", "." })
ag.serve("*.ag", { bin .. "/agc", "lsp" })
local passed, failure = pcall(function() editProgram() editProject() editSpec() end)
io.stderr:write(passed and "\n" or "\nerror: " .. failure .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
