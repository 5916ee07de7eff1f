-- Uses the server as a person would, and prints what Neovim shows.
local function say(...) io.stdout:write(table.concat({ ... }, ' '), '\n') end

local function await(what, holds)
  assert(vim.wait(60000, holds, 10), 'there is no ' .. what)
end

local function finding(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(d) return d.code == code end)
end

local function say_finding(code)
  await(code, function() return finding(code) ~= nil end)
  local d = finding(code)
  say('finding:', code, 'at', vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1])
end

-- Hints are drawn only on a screen, so this reads those that the editor holds for drawing. Their columns are in bytes.
local function say_hint(line, label)
  local function find()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):find(function(h)
      return h.inlay_hint.position.line == line and h.inlay_hint.label:find(label)
    end)
  end
  await('hint', function() return find() ~= nil end)
  local hint = find().inlay_hint
  say('hint:', vim.fn.getline(line + 1):sub(1, hint.position.character), '<' .. hint.label .. '>')
end

vim.cmd.edit('my hooks.py')
say_finding('late-binding')
say_hint(1, 'shares')

vim.fn.search('lambda')
vim.lsp.buf.hover()
await('hover', function() return #vim.api.nvim_list_wins() == 2 end)
local popup = vim.api.nvim_list_wins()[2]
say('hover:', table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(popup), 0, 2, false), ' /'))
vim.api.nvim_win_close(popup, true)

vim.fn.append(1, '    total = max(')
say_finding('syntax-error')
say_finding('late-binding')
say_hint(2, 'shares')
vim.api.nvim_buf_set_lines(0, 1, 2, true, {})
await('end to the syntax error', function() return finding('syntax-error') == nil end)

vim.fn.cursor(2, 1)
vim.ui.select = function(choices, _, choose) choose(choices[1]) end
vim.lsp.buf.code_action()
await('end to the findings', function() return #vim.diagnostic.get(0) == 0 end)
say('fixed:', vim.fn.getline(2))

vim.cmd.new()
vim.fn.setline(1, 'hooks = [lambda: n for n in (1, 2)]')
vim.bo.filetype = 'python'
say_hint(0, 'shares')
