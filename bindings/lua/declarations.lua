-- Generates the ffi.cdef of volley2d.lua from the C headers.
--
-- usage: luajit declarations.lua write|check INCLUDE_FOLDER MODULE
local action, include, module_path = ...
assert((action == "write" or action == "check") and module_path,
  "usage: declarations.lua write|check INCLUDE_FOLDER MODULE")

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local module = read(module_path)
local before, old, after = module:match("^(.-\nlocal declarations = %[%[\n)(.-)(%]%].*)$")
local lines, seen = {}, {}

local function emit(statement)
  local line = ""
  for word in statement:gmatch("%S+") do
    if #line + #word >= 100 then
      lines[#lines + 1], line = line, " "
    end
    line = line == "" and word or line .. " " .. word
  end
  lines[#lines + 1] = line
end

local function translate(statement)
  local call = statement:match("^VOLLEY_API [^(]-([%w_]+)%(")
  local members, name = statement:match("^typedef enum [%w_]+ (%b{}) ([%w_]+);")
  if members then
    -- LuaJIT allocates a box for each enum that a call returns, but not for an int.
    emit("enum " .. members .. ";")
    emit("typedef int " .. name .. ";")
  elseif not call or after:find("%f[%w_]" .. call .. "%f[^%w_]") then
    emit((statement:gsub("^VOLLEY_API ", "")))
  end
end

local function visit(header)
  if seen[header] then return end
  seen[header] = true
  local text = read(include .. "/" .. header):gsub("/%*.-%*/", ""):gsub("#ifdef __cplusplus.-#endif", "")
  for name in text:gmatch('#include "[^"]-([%w_]+%.h)"') do visit("volley/" .. name) end
  for name, value in text:gmatch("#define (VOLLEY_[%w_]+) (%d%w*)\n") do
    emit(("static const uint32_t %s = %s;"):format(name, value))
  end
  -- The semicolons within braces end no statement.
  text = text:gsub("#[^\n]*", ""):gsub("%b{}", function(body) return (body:gsub(";", "@")) end)
  for statement in text:gmatch("%S[^;]*;") do
    translate((statement:gsub("@", ";"):gsub("%s+", " ")))
  end
end

visit("volley.h")
local new = table.concat(lines, "\n") .. "\n"
if action == "write" then
  local file = assert(io.open(module_path, "wb"))
  assert(file:write(before, new, after))
  assert(file:close())
elseif new ~= old then
  io.stderr:write(module_path, " differs from the headers; run declarations.lua write\n")
  os.exit(1)
end
