-- Each call gives the right answer, in the ways that a game uses it.
local volley = require "volley2d"
local line = require("support").line

local SQUARE = {-1, -1, 1, -1, 1, 1, -1, 1}

local function column(pool, name)
  local values = {}
  for i = 1, #pool do values[i] = pool[name][i] end
  return values
end

describe("a pool", function()
  it("keeps its own columns and handles with their rows through any changes", function()
    math.randomseed(1)
    local pool, tags = volley.pool("circle", {"tag"}), {}
    for step = 1, 6000 do
      local tag = math.random(1000)
      tags[pool:add{x = tag, y = 0, radius = 0, tag = tag}] = tag
      if step % 3 == 0 then
        local row = math.random(pool.count)
        tags[pool.handle[row]] = false
        pool:remove(row)
      end
      if step % 701 == 0 then
        local before, gone = pool.count, 0
        for handle, x in pairs(tags) do
          if x and (x < 100 or x > 800) then tags[handle], gone = false, gone + 1 end
        end
        assert.equal(gone, pool:cull(100, -1, 700, 2))
        assert.equal(before - gone, pool.count)
        pool:reorder((volley.index(pool):order()))
      end
    end
    for handle, tag in pairs(tags) do
      local row = pool:find(handle)
      assert.same(tag and {tag, tag, handle} or nil, row and {pool.x[row], pool.tag[row], pool.handle[row]})
    end
  end)

  it("removes a list of rows in any order", function()
    local pool = line(100)
    pool:remove{1, 100, 33, 32, 99, 1, 64}
    pool:remove{}
    local left = column(pool, "tag")
    table.sort(left)
    assert.same({94, 2, 31, 34, 63, 65, 98}, {#left, left[1], left[30], left[31], left[60], left[61], left[94]})
  end)

  it("holds its own numbers exactly, and starts them at 0 in a reused row", function()
    local pool = line(1)
    pool.tag[1] = 2 ^ 53 - 1
    assert.equal(2 ^ 53 - 1, pool.tag[1])
    pool:clear()
    pool:add(volley.circle(0, 0, 1))
    assert.same({0}, column(pool, "tag"))
  end)

  it("reorders and copies, handles included", function()
    local pool, saved = line(3), line(0)
    saved:copy(pool)
    pool:reorder{3, 1, 2}
    assert.same({3, 1, 2}, column(pool, "tag"))
    local handle = pool:add(volley.circle(9, 9, 9))
    pool:copy(saved)
    pool:copy(pool)
    assert.same({1, 2, 3}, column(pool, "tag"))
    assert.equal(handle, pool:add(volley.circle(9, 9, 9)))
    saved:copy(line(500))
    assert.same({500, 500}, {saved.x[500], saved.tag[500]})
  end)

  it("culls invalid rows, but not those that are switched off", function()
    local pool = line(3, {filter = true})
    pool.layer[1], pool.x[2] = 0, 0 / 0
    assert.equal(2, (pool:check()))
    assert.equal(1, pool:cull(0, -1, 10, 2))
    assert.same({1, 3}, column(pool, "tag"))
    assert.is_nil(pool:check())
  end)

  it("keeps the parts of a solid that are on the screen", function()
    local atlas = volley.atlas()
    local pool = volley.pool("instance", nil, {atlas = atlas})
    local parts, count = atlas:add_solid{SQUARE}
    for _, part in ipairs(parts) do
      pool:add{geometry = part, x = 10, y = 10}
      pool:add{geometry = part, x = 10, y = -10}
    end
    assert.equal(count, pool:cull(0, 0, 640, 480))
    for i = 1, count do assert.equal(10, pool.y[i]) end
  end)

  it("honours motion, margins and filters on either side", function()
    local pool = volley.pool("circle", nil, {motion = true, margin = true, filter = true})
    pool:add{x = -9, y = 0, radius = 1, move_x = 18}
    pool:add{x = 0, y = 5, radius = 1, margin = 4}
    pool:add{x = 0, y = 0, radius = 1, layer = bit.lshift(1, 31)}
    pool:add{x = 20, y = 0, radius = 1}
    local probe = volley.circle(0, 0, 0.5)
    assert.same({1, 2, 3}, (pool:overlap(probe)))
    assert.equal(2 ^ 31, pool.layer[3])
    probe.mask, probe.margin = 1, 19
    assert.same({1, 2, 4}, (pool:overlap(probe)))
  end)

  it("mixes every kind, and gives each row back", function()
    local atlas = volley.atlas()
    local shapes = {volley.circle(0, 0, 1), volley.aabb(10, 0, 1, 2), volley.obb(20, 0, 1, 2, 0, 1),
      volley.capsule(30, 0, 30, 4, 1), volley.ellipse(40, 0, 1, 2), volley.taper(50, 0, 50, 4, 1, 2),
      volley.instance(atlas, atlas:add_polygon(SQUARE), 60, 0, 2, 0)}
    local pool = volley.pool("mixed", nil, {atlas = atlas})
    for i, shape in ipairs(shapes) do
      pool:add(shape)
      assert.same(shape, pool:row(i))
    end
    local index = volley.index(pool)
    for i, shape in ipairs(shapes) do
      assert.equal(i, pool:overlap_first(shape))
      assert.same({i}, (index:overlap(shape)))
      assert.same({i}, index:overlap_many(shape).b)
    end
    assert.same({-1, 9, 18, 29, 39, 48, 58}, pool:bounds().min_x)
    assert.equal(16, pool:masses().area[7])
    pool.kind[2] = "ellipse"
    assert.equal("ellipse", pool:row(2).kind)
  end)
end)

describe("results", function()
  it("are not changed by later queries", function()
    local pool, other, kept = line(300), line(5), {}
    local hit, graze = pool:overlap(volley.circle(9, 0, 0)), pool:overlap(volley.circle(9, 0, 1))
    for _, row in ipairs((pool:overlap(volley.aabb(0, 0, 999, 1)))) do
      kept[row] = pool:overlap(volley.circle(row, 0, 0))
      other:overlap(volley.circle(2, 0, 1))
    end
    assert.same({{9}, {8, 9, 10}}, {hit, graze})
    for row = 1, 300 do assert.same({row}, kept[row]) end
  end)

  it("leave nothing old in a table that is refilled", function()
    local rows, found, index = {}, {}, volley.index(line(2))
    line(9):overlap(volley.aabb(0, 0, 99, 1), rows)
    assert.equal(rows, (line(2):overlap(volley.aabb(0, 0, 99, 1), rows)))
    assert.same({1, 2}, rows)
    index:nearest_many(line(9), {k = 3}, found)
    index:nearest_many(line(1), {k = 3}, found)
    assert.same({1, 2}, found.row)
    assert.same({-1.5, -0.5, math.huge}, found.distance)
  end)

  for _, count in ipairs{0, 1, 31, 32, 33, 64, 65, 1024, 1025, 200000} do
    it("hold all of " .. count .. " rows", function()
      local pool, all, touching = line(count), volley.aabb(0, 0, 1e6, 1), math.max(count - 1, 0)
      local index, tracker, crowd = volley.index(pool), volley.tracker(), volley.crowd{pairs = true, neighbors = true}
      tracker:update(pool)
      crowd:update(pool)
      for _, source in ipairs{pool, index, tracker.index} do
        assert.equal(count, #source:overlap(all))
        assert.equal(count > 0 and count or nil, (source:nearest(volley.circle(count, 9, 0))))
        assert.equal(count > 0 and 1 or nil, (source:cast(volley.ray(-1, 0, 9, 0))))
      end
      for _, source in ipairs{index, tracker, crowd} do assert.equal(touching, #source:pairs().b) end
      assert.equal(touching, #pool:manifolds(nil, (index:pairs())).x)
      assert.equal(2 * touching, #crowd:neighbors().rows)
      assert.equal(2 * touching, index:overlap_many(pool, {skip_own_row = true}).count)
      assert.equal(0, tracker:ended().count)
      assert.equal(count, volley.index():move(pool).count)
      pool:reorder((crowd:order()))
      assert.equal(count, pool:cull(-9, 0, 1, 1))
    end)
  end
end)

describe("queries", function()
  it("swap their answers with their arguments", function()
    local a, b = line(1), volley.pool("aabb")
    b:add(volley.aabb(50, 0, 1, 1))
    b:add(volley.aabb(2.5, 0, 1, 1))
    assert.same({a = {1}, b = {2}, count = 1}, (a:pairs(b)))
    assert.same({a = {2}, b = {1}, count = 1}, (volley.index(b):pairs(volley.index(a))))
    assert.same({1}, a:separations(b, (a:pairs(b))).normal_x)
    assert.same({-1}, b:separations(a, (b:pairs(a))).normal_x)
    assert.same({47.25, -0.25}, b:separations(a:row(1), {1, 2}).distance)
    assert.same({-0.25, 1, 0}, {volley.separation(a:row(1), b:row(2))})
    assert.same({-0.25, -1, 0}, {volley.separation(b:row(2), a:row(1))})
    assert.is_true(volley.test(a:row(1), b:row(2)))
    assert.is_false(volley.test(b:row(1), a:row(1)))
  end)

  it("take their options", function()
    local pool, ray = line(3), volley.ray(1, 0, 8, 0)
    for _, source in ipairs{pool, volley.index(pool)} do
      assert.equal(1, (source:cast(ray, {skip_inside = false})))
      assert.equal(2, (source:cast(ray, {skip_inside = true})))
      assert.is_nil(source:nearest(volley.circle(1, 5, 0), 4))
    end
    assert.same({2, 3}, volley.index(pool):cast_many(ray, {k = 3, skip_inside = true}).row)
    assert.near(1.25 / 8, pool:impacts(ray, {3}).time[1], 1e-6)
  end)

  it("turn and outline shapes", function()
    assert.near(1, select(2, volley.radians(math.pi / 2)), 1e-6)
    local points = volley.outline(volley.obb(0, 0, 2, 1, volley.degrees(90)), 0.1)
    assert.same({8, 1, 2}, {#points, math.abs(points[1]), math.abs(points[2])})
  end)
end)

describe("an atlas", function()
  it("adds every sort of geometry, and removes it", function()
    local atlas = volley.atlas()
    local function gap(geometry)
      return (volley.separation(volley.instance(atlas, geometry, 0, 0), volley.circle(10, 0, 0)))
    end
    local square = atlas:add_polygon(SQUARE)
    assert.equal(9, gap(square))
    assert.equal(7, gap(atlas:add(volley.circle(1, 0, 2))))
    assert.equal(6, gap(atlas:add_hull({3, 0, 0, 0, -1, 1, -1, -1}, 1)))
    assert.equal(5, gap(atlas:add_transformed(square, {2, 0, 0, 1, 3, 0})))
    assert.equal(3, #atlas:add_chain(SQUARE))
    assert.equal(9, gap(atlas:add_chain(SQUARE, {closed = true})[2]))
    assert.equal(1, #atlas:add_solid({SQUARE}, {pieces_only = true}))
    assert.equal(1, #atlas:add_solid({SQUARE, SQUARE}, {pieces_only = true, merge_rings = true}))
    atlas:remove(square)
    assert.error_matches(function() gap(square) end, "not in its atlas")
  end)
end)

describe("a tracker", function()
  it("names the pairs that ended by their handles", function()
    local pool, tracker = line(3), volley.tracker{index = false}
    local handles = column(pool, "handle")
    tracker:update(pool)
    pool:remove(1)
    tracker:update(pool)
    assert.same({a = {1}, b = {2}, handle_a = {handles[1]}, handle_b = {handles[2]}, count = 1}, (tracker:ended()))
    assert.same({a = {1}, b = {2}, previous = {2}, count = 1}, (tracker:pairs()))
    pool:clear()
    tracker:update(pool)
    assert.same({a = {1}, b = {2}, handle_a = {handles[3]}, handle_b = {handles[2]}, count = 1}, (tracker:ended()))
  end)
end)
