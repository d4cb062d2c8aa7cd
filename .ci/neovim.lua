-- Drives a real Neovim, set up by the manual's own lines, through the language server.
local manual = table.concat(vim.fn.readfile('docs/other-editors.md'), '\n')
assert(loadstring(manual:match('```lua\n(.-)```')))()

vim.o.showmode = false
vim.opt.shortmess:append('cW')
local file = vim.fn.tempname() .. '.md'
local function line() return vim.api.nvim_get_current_line() end
local function has_word(word)
  local first = vim.fn.complete_info({ 'items' }).items[1]
  return vim.fn.pumvisible() == 1 and first and first.word == word
end

-- Each step's keys are typed, one by one, and then its condition is waited for.
local steps = {
  { '', function() local c = vim.lsp.get_clients({ bufnr = 0 })[1] return c and c.initialized end },
  { 'iThank you very m', function() return has_word('much') end },
  { '<C-n><C-y>', function() return line() == 'Thank you very much' end },
  { '. It is becuase', function() return has_word('because') end },
  { '<C-n><C-y>', function() return line():match('It is because$') end },
  { ' we went to the hospitle.<Esc>hh', function() return #vim.diagnostic.get(0) == 1 end },
  { 'gra', function() return line():match('the hospital%.$') end },
  { ':w<CR>', function() return vim.fn.system({ 'foreword', 'words', 'list' }):match('because') end },
}
vim.ui.select = function(items, _, choose) choose(items[1]) end

local function finish(status, message)
  io.stderr:write(message .. '\n')
  vim.cmd('cquit! ' .. status)
end

local resume
local function pause(ms)
  vim.defer_fn(resume, ms)
  coroutine.yield()
end

resume = coroutine.wrap(function()
  vim.cmd.edit(file)
  for number, step in ipairs(steps) do
    local keys, deadline = step[1], os.time() + 30
    while keys ~= '' do
      local key = keys:match('^<.->') or keys:match('^gra$') or keys:sub(1, 1)
      keys = keys:sub(#key + 1)
      vim.api.nvim_input(key)
      pause(40)
    end
    while not step[2]() do
      if os.time() > deadline then return finish(1, ('Neovim: step %d failed at: %s'):format(number, line())) end
      pause(50)
    end
  end
  finish(0, 'Neovim: ' .. line())
end)
vim.schedule(resume)
