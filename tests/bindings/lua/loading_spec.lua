-- The module matches the headers, and finds its library or says why not.
local support = require "support"

local root = assert(os.getenv("VOLLEY_ROOT"))
local library = assert(package.searchpath("libvolley", package.cpath))

-- Runs commands in a folder that has copies of the headers and the module, and no search paths.
local function in_copy(commands)
  return support.shell(([[
    folder=$(mktemp -d) && trap 'rm -r "$folder"' EXIT && cd "$folder" && unset LUA_PATH LUA_CPATH LD_LIBRARY_PATH &&
    cp -r '%s/include' '%s'/bindings/lua/*.lua . && luajit='%s' library='%s' && %s]])
    :format(root, root, support.luajit, library, commands))
end

describe("the declarations", function()
  local CHECK = '"$luajit" declarations.lua check include volley2d.lua'

  it("are what the headers give", function() assert.equal("status 0\n", in_copy(CHECK)) end)

  for what, edit in pairs{
    ["a field"] = "s/float time;/double time;/",
    ["an order of fields"] = "s/floor, wall, ceiling/wall, floor, ceiling/",
    ["a flag"] = "s/1 << 13/1 << 16/",
    ["a define"] = "s/0xffffffffu/0xfffffffeu/",
    ["a prototype"] = "s/uint64_t handle);/uint32_t handle);/",
  } do
    it("are refused once " .. what .. " changes", function()
      assert.matches("differs from the headers.*status 1", in_copy("sed -i '" .. edit .. "' include/*/* && " .. CHECK))
    end)
  end
end)

describe("the module", function()
  it("finds a library beside it, and can be loaded twice", function()
    assert.equal("true\nstatus 0\n", in_copy([[mkdir lib && mv volley2d.lua lib && cp "$library" lib && "$luajit" -e '
      local old = require "lib.volley2d"
      package.loaded["lib.volley2d"] = nil
      print(require("lib.volley2d").test(old.circle(0, 0, 1), old.circle(1, 0, 1)))']]))
  end)

  it("refuses a library of another minor version", function()
    assert.matches("this module needs volley %d+%.999, but %S*libvolley.so is %d+%.%d+%.%d+", in_copy([[
      cp "$library" . && sed -i 's/\(VERSION_MINOR =\) [0-9]*/\1 999/' volley2d.lua && "$luajit" -l volley2d -e '']]))
  end)

  it("says where to put a library that is missing", function()
    assert.matches("cannot load libvolley.so; put it beside volley2d.lua", in_copy([[
      sed -i 's/\(VERSION_MINOR =\) [0-9]*/\1 999/' volley2d.lua && "$luajit" -e 'package.cpath = "" require "volley2d"'
    ]]))
  end)
end)
