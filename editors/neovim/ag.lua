-- serve("*.ag", { "agc", "lsp" }) starts one language server for all files whose names match.
local ag = {}

-- Attaches the buffer to the server, which is started unless it runs. Neovim 0.7 lacks vim.lsp.start.
local function attach(config, buffer)
  if vim.lsp.start then
    return vim.lsp.start(config, { bufnr = buffer, reuse_client = function(client) return client.name == config.name end })
  end
  local running = vim.tbl_filter(function(client) return client.name == config.name end, vim.lsp.get_active_clients())
  local id = running[1] and running[1].id or vim.lsp.start_client(config)
  return id and vim.lsp.buf_attach_client(buffer, id)
end

local actions = {
  K = "hover", gd = "definition", gr = "references", gO = "document_symbol", ["<F2>"] = "rename", ["<F4>"] = "code_action",
}

function ag.serve(pattern, command)
  vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
    pattern = pattern,
    callback = function(event)
      if not attach({ name = table.concat(command, " "), cmd = command }, event.buf) then
        return
      end
      vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
      for keys, action in pairs(actions) do
        vim.keymap.set("n", keys, vim.lsp.buf[action], { buffer = event.buf })
      end
      if vim.lsp.inlay_hint then
        vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
      end
    end,
  })
end

return ag
