-- No script reads freed memory. Each runs in a process of its own, where freed memory is spoilt.
local support = require "support"

local PRELUDE = [[
local early = newproxy(true) -- older than the library, so finalized after it is unloaded
local volley, support = require "volley2d", require "support"
local line, collect, dot = support.line, support.collect, volley.circle(2, 0, 0)
local function finalizer(action)
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = action
  return proxy
end
]]

local function prints(text, source) assert.equal(text .. "\nstatus 0\n", support.run(PRELUDE .. source)) end

describe("what a script keeps stays good:", function()
  it("a column, through growth in a compiled loop and after its pool is dropped", function()
    prints("50000\t50000", [[
      local pool = line(1)
      local x, tag = pool.x, pool.tag
      for i = 2, 50000 do
        x[1], tag[1] = x[1] + 1, tag[1] + 1
        pool:add(dot)
      end
      pool = nil
      collect()
      print(x[1], tag[1])]])
  end)

  it("an index, a pool, a shape and a tracker's index, after their atlas is dropped", function()
    prints("1\t1\ttrue\t1", [[
      local function square()
        local atlas = volley.atlas()
        return volley.instance(atlas, atlas:add_polygon{0, -1, 3, -1, 3, 1, 0, 1}, 0, 0)
      end
      local function level()
        local shape = square()
        local pool = volley.pool("instance", nil, {atlas = shape.atlas})
        pool:add(shape)
        return pool
      end
      local index, pool, shape, tracker = volley.index(level()), level(), square(), volley.tracker()
      tracker:update(level())
      local tracked = tracker.index
      tracker = nil
      volley.test(dot, dot)
      collect()
      print(index:nearest(dot), pool:overlap_first(dot), volley.test(shape, dot), (tracked:nearest(dot)))]])
  end)

  it("a pool that a finalizer brings back", function()
    prints("2\t2", [[
      local function drop()
        local pool = line(3)
        finalizer(function() back = pool end)
      end
      drop()
      line(0)
      collect()
      print(back.x[2], back:overlap_first(dot))]])
  end)
end)

describe("a finalizer", function()
  it("gets an error once Lua is closing", function()
    prints("0", [[
      local pool, crowd, through = line(3), volley.crowd(), 0
      local x = pool.x
      crowd:update(pool)
      getmetatable(early).__gc = function()
        for _, use in ipairs{function() return x[1] end, function() pool:overlap(dot) end, volley.backend,
          function() crowd:pairs() end, function() pool:add(dot) end, function() pool:reorder{} end, volley.atlas} do
          local ok, message = pcall(use)
          if ok or not message:find("volley2d: ") then through = through + 1 end
        end
        print(through)
      end
      kept = early]])
  end)

  it("of a cdata reads no freed column as Lua closes", function()
    prints("done", [[
      kept = {}
      for i = 1, 200 do
        local x = line(3).x
        kept[i] = require("ffi").gc(require("ffi").new("int[1]"), function()
          local ok, value = pcall(function() return x[2] end)
          if ok and value ~= 2 then print(value) end
        end)
      end
      print("done")]])
  end)

  it("cannot change a pool in the middle of a call", function()
    prints("true\ttrue", [[
      local pool, refused, allowed = line(100), 0, 0
      for _ = 1, 5000 do
        finalizer(function()
          local ok, message = pcall(pool.add, pool, dot)
          if ok then allowed = allowed + 1 elseif message:find("middle of another call") then refused = refused + 1 end
        end)
        local bounds, count = pool:bounds()
        assert(bounds.min_x[100] == 99.25 and #bounds.max_y == count)
      end
      collect()
      print(refused > 0, pool.count == 100 + allowed)]])
  end)
end)

describe("dropped objects", function()
  -- Without the collector's help, each of these loops holds more than 400 MB.
  for name, make in pairs{
    pools = "volley.pool('circle'):copy(pool)",
    indexes = "volley.index(pool)",
    trackers = "volley.tracker():update(pool)",
    crowds = "volley.crowd():update(pool)",
  } do
    it("give back C's memory: " .. name, function()
      prints("done", [[
        local pool, ballast = volley.pool("circle"), {}
        for i = 1, 50000 do pool:add(volley.circle(i, 0, 0.75)) end
        for i = 1, 200000 do ballast[i] = {} end
        for _ = 1, 300 do
          ]] .. make .. [[;
          local status = io.open("/proc/self/status")
          assert(tonumber(status:read("*a"):match("VmHWM:%s*(%d+)")) < 150000, "over 150 MB")
          status:close()
        end
        print("done")]])
    end)
  end
end)
