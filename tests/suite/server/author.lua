-- An author at work on the sample book's farm, in Neovim.

local function wait(what, has_happened)
  assert(vim.wait(60000, has_happened, 10), what .. ': ' .. vim.inspect(vim.diagnostic.get(0)))
end

local function is_clear() return #vim.diagnostic.get(0) == 0 end

--- Types over the first word that follows some text, and gives the diagnostic under the cursor.
local function retype(after, keys)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. after .. '\\zs') > 0, after)
  vim.cmd('normal! cw' .. keys)
  wait('no diagnostic', function() return not is_clear() end)
  local line, column = unpack(vim.api.nvim_win_get_cursor(0))
  for _, it in ipairs(vim.diagnostic.get(0, { lnum = line - 1 })) do
    if it.col <= column and column < it.end_col then
      return it.message, vim.api.nvim_get_current_line():sub(it.col + 1, it.end_col)
    end
  end
  error('nothing is marked here: ' .. vim.inspect(vim.diagnostic.get(0)))
end

local function apply(title)
  vim.ui.select = function(items, _, choose) choose(items[1]) end
  vim.lsp.buf.code_action({ apply = true, filter = function(it) return vim.startswith(it.title, title) end })
  wait(title .. ' did not clear it', is_clear)
end

local function work()
  wait('no server', function() return vim.lsp.get_clients({ bufnr = 0 })[1] ~= nil end)

  local message, marked = retype('times54=', '261')
  assert(message == 'wrong arithmetic in farm/field: it comes to 216, not 261', message)
  assert(marked == '4\\times54=261', marked)
  apply('Write the computed value, 216')

  message, marked = retype('is a ', 'short')
  assert(message:find('“long” has become “short”', 1, true) and marked == 'short', message)
  apply('Accept this section')
end

local is_well, why = pcall(work)
io.stdout:write(is_well and 'all as expected' or why)
vim.cmd(is_well and 'wq' or 'cquit')
