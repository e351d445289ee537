-- serve("*.ag", { "agc", "lsp" }) starts one language server for all files whose names match.
local ag = {}

function ag.serve(pattern, command)
  local client
  vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
    pattern = pattern,
    callback = function(event)
      if not client or vim.lsp.client_is_stopped(client) then
        client = vim.lsp.start_client({ name = command[1], cmd = command })
      end
      if not client then
        return
      end
      vim.lsp.buf_attach_client(event.buf, client)
      vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
      for keys, action in pairs({ K = vim.lsp.buf.hover, gd = vim.lsp.buf.definition, gr = vim.lsp.buf.references }) do
        vim.keymap.set("n", keys, action, { buffer = event.buf })
      end
    end,
  })
end

return ag
