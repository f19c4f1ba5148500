-- What the specs share.
local volley = require "volley2d"
local support = {}

-- Circles of radius 0.75 at x = 1 to count, so each touches the next. The column tag is the first x.
function support.line(count, options)
  local pool = volley.pool("circle", {"tag"}, options)
  for i = 1, count do pool:add{x = i, y = 0, radius = 0.75, tag = i} end
  return pool
end

function support.collect()
  for _ = 1, 3 do collectgarbage() end
end

-- Runs a command. Returns all that it prints, and then its exit status. glibc spoils freed memory.
function support.shell(command)
  local pipe = assert(io.popen("export MALLOC_PERTURB_=165; (" .. command .. ") 2>&1; echo status $?"))
  local text = pipe:read("*a")
  pipe:close()
  return text
end

support.luajit = arg[-1]

-- Runs a script in a process of its own.
function support.run(source)
  local path = os.tmpname()
  local file = assert(io.open(path, "w"))
  file:write(source)
  file:close()
  local text = support.shell(("timeout 100 '%s' '%s'"):format(support.luajit, path))
  os.remove(path)
  return text
end

return support
