-- A steady frame makes no garbage, and the JIT compiles the loops over columns.
local run = require("support").run

local PRELUDE = [[
local volley = require "volley2d"
local bullets = volley.pool("ellipse", {"vx", "vy"})
for i = 1, 500 do bullets:add{x = i, y = i % 20, half_width = 6, half_height = 3, vx = 0.25} end
local function move(frame)
  local way = frame % 2 * 2 - 1
  for i = 1, bullets.count do bullets.x[i] = bullets.x[i] + way * bullets.vx[i] end
end
-- The least over some rounds, since the JIT's own traces count as memory until all are made.
local function bytes_of(frame)
  local least = math.huge
  collectgarbage("stop")
  for _ = 1, 20 do
    local before = collectgarbage("count")
    for i = 1, 300 do frame(i) end
    least = math.min(least, (collectgarbage("count") - before) * 1024)
    if least == 0 then break end
  end
  return least
end
]]

local function bytes(source) return tonumber(run(PRELUDE .. source):match("^(%d+)\nstatus 0\n$")) end

local function simple_frame(out)
  return [[
    local hits = ]] .. out .. [[

    print(bytes_of(function(frame)
      move(frame)
      local rows, count = bullets:overlap(volley.circle(frame, 10, 3), hits)
      for k = 1, count do bullets.vy[rows[k] ] = 1 end
      bullets:cull(0, 0, 640, 480)
    end))]]
end

describe("a steady frame", function()
  it("makes no garbage, with a shape made in it", function() assert.equal(0, bytes(simple_frame("{}"))) end)

  it("makes none for the shapes of many queries in a row", function()
    assert.equal(0, bytes([[
      local hits, grazes = {}, {}
      print(bytes_of(function(frame)
        move(frame)
        bullets:overlap(volley.circle(frame, 10, 3), hits)
        bullets:overlap(volley.ellipse(frame, 10, 9, 5, volley.degrees(frame)), grazes)
        bullets:cast(volley.ray(frame, -20, 1, 100))
        bullets:nearest(volley.capsule(frame, -20, 0, -20, 1))
        bullets:overlap_first(volley.aabb(frame, 0, 1, 2))
        bullets:cull(0, 0, 640, 480)
      end))]]))
  end)

  it("is seen to make some without a table to refill", function()
    assert.is_true(bytes(simple_frame("nil")) > 300)
  end)

  for _, mode in ipairs{"on", "off"} do
    it("makes none in any query of a kept shape, with the JIT " .. mode, function()
      assert.equal(0, bytes("jit." .. mode .. [[()
        local player, shot = volley.circle(0, 10, 3), {x = -99, y = 0, half_width = 1, half_height = 1, vx = 1}
        local index, hits, found, contacts, near, moved = volley.index(), {}, {}, {}, {}, {}
        local few, how = {k = 40, max_distance = 2}, {up_y = -1}
        print(bytes_of(function(frame)
          player.x, player.move_x = frame, 5
          shot.cos, shot.sin = volley.degrees(frame)
          bullets:find(bullets:add(shot))
          bullets:cull(0, 0, 640, 480)
          bullets:manifolds(player, bullets:overlap(player, hits), contacts)
          bullets:cast(player)
          bullets:nearest(player)
          index:build(bullets)
          index:overlap_many(player, nil, found)
          index:nearest_many(player, few, near)
          index:move(player, how, moved)
        end))]]))
    end)
  end

  it("makes none in a tracker or a crowd", function()
    assert.equal(0, bytes([[
      local discs, tracker, crowd = volley.pool("circle"), volley.tracker(), volley.crowd{neighbors = true}
      for i = 1, 50 do discs:add{x = i, y = 0, radius = 0.75} end
      local found, ended, lists = {}, {}, {}
      print(bytes_of(function(frame)
        discs.y[9] = frame % 2 * 5
        tracker:update(discs)
        tracker:pairs(found)
        tracker:ended(ended)
        crowd:update(discs)
        crowd:neighbors(lists)
      end))]]))
  end)
end)

describe("a loop over columns", function()
  it("compiles with no abort", function()
    assert.equal("start stop\nstatus 0\n", run(PRELUDE .. [[
      local events = {}
      local function note(event) events[#events + 1] = event end
      jit.flush()
      jit.attach(note, "trace")
      move(1)
      jit.attach(note)
      print(events[#events - 1] .. " " .. events[#events] .. (table.concat(events):match("abort") or ""))]]))
  end)
end)
