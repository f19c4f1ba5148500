-- A mistake raises an error that names it, at the script's own line, and spoils nothing.
local volley = require "volley2d"
local line = require("support").line

local function names()
  local pool, atlas, tracker, crowd = line(3), volley.atlas(), volley.tracker(), volley.crowd()
  return setmetatable({volley = volley, line = line, pool = pool, index = volley.index(pool), atlas = atlas,
    tracker = tracker, crowd = crowd, dot = volley.circle(1, 0, 0)}, {__index = _G})
end

describe("a mistake", function()
  for code, message in ([[
    pool.x[1e9] = 0 | x[1000000000] is not a row: the pool has 3
    local _ = pool.x[0] | x[0] is not a row
    local _ = pool.tag[4] | tag[4] is not a row
    local _ = pool.x[2^32 + 1] | x[4294967297] is not a row
    local _ = pool.handle[-1] | handle[-1] is not a row
    pool.x[0/0] = 1 | nan] is not a row
    pool.x[1.5] = 1 | x[1.5] is not a row
    pool.x["1"] = 1 | x['1'] is not a row
    for i = 1, 1e4 do pool.x[i < 999 and 1 or 4] = 1 end | x[4] is not a row
    for i = 1, 1e4 do pool.x[i < 999 and 1 or 1.5] = 1 end | x[1.5] is not a row
    for i = 1, 1e4 do pool.x[i < 999 and 1 or 0/0] = 1 end | nan] is not a row
    pool.x[1] = "2" | x must be a number, not '2'
    pool.handle[1] = 2 | cannot assign to a handle
    line(1, {filter = true}).layer[1] = 0.5 | layer must be a whole number
    pool.count = 9 | cannot assign to 'count' of a pool
    pool.x = {} | cannot assign to 'x'
    local _ = pool.colum | a pool has no field 'colum'
    pool:add{x = 0, y = 0, raduis = 1} | the kind circle has no field 'raduis'
    pool:add{x = 0, y = 0} | radius must be a number, not nil
    pool:add{x = 0, y = 0, radius = -1} | negative
    pool:add{x = 0, y = 0, radius = 1, tag = {}} | tag must be a number, not a table
    pool:add{x = 0, y = 0, radius = 1, margin = 1} | 'margin' needs a pool with the option margin
    pool:add(volley.aabb(0, 0, 1, 1)) | kind must be circle, not 'aabb'
    volley.pool("mixed"):add{x = 0, y = 0, radius = 1} | kind must be
    volley.pool("mixed"):add(volley.instance(atlas, 1, 0, 0)) | option atlas
    volley.pool("instance", nil, {atlas = volley.atlas()}):add(volley.instance(atlas, 1, 0, 0)) | option atlas
    volley.pool("instance") | the option atlas must be an atlas, not nil
    volley.pool("cirlce") | not 'cirlce'
    volley.pool("circle", {"x"}) | the name 'x' is taken
    volley.pool("circle", {"cull"}) | the name 'cull' is taken
    volley.pool("circle", {motion = true}) | has the key 'motion'
    volley.pool("circle", nil, {moton = true}) | no option 'moton'
    volley.pool("circle", nil, {motion = 1}) | motion must be true or false
    pool:remove(4) | row must be a whole number in 1..3, not 4
    pool:remove{1, 4} | rows[2] must be a whole number in 1..3, not 4
    pool:find(nil) | handle must be
    pool:reorder{1, 2} | order has 2 rows
    pool:reorder{1, 2, 2} | order lists a row twice
    pool:reorder{1, 2, 0} | order[3] must be
    pool:copy(volley.pool("circle")) | another kind, atlas or set of columns
    pool:copy(line(1, {margin = true})) | another kind, atlas or set of columns
    pool:cull(0, 0, -1, 1) | width must be 0 or more
    pool:cull(0/0, 0, 1, 1) | the rectangle: a number is NaN
    pool.overlap(dot) | self must be a pool, not a shape
    pool.overlap(index, dot) | self must be a pool, not an index
    pool:overlap(pool) | shape must be a shape, not a pool
    pool:overlap(volley.circle(0/0, 0, 1)) | shape: a number is NaN
    index:cast(volley.ray(0/0, 0, 1, 1)) | shape: a number is NaN
    dot.layer, dot.mask = 0, 0 index:cast(dot) | layer and mask are both 0
    pool:overlap(dot, pool.x) | out must be a table with no metatable, not a column
    pool:separations(nil, {a = {1}, b = {4}}) | pairs.b[1] must be a whole number in 1..3, not 4
    pool:separations(nil, {a = {1}, b = {}}) | differ in length
    pool:nearest(dot, -1) | max_distance must be 0 or more
    pool:cast(dot, {k = 2}) | no option 'k'
    dot.raduis = 1 | no field 'raduis'
    local _ = dot.half_width | no field 'half_width'
    dot.x = "a" pool:overlap(dot) | x must be a number, not 'a'
    volley.ellipse(0, 0, 2, 1, 0.5) | sin must be a number, not nil
    volley.outline(dot, 0) | tolerance must be a positive number
    atlas:add_polygon{0, 0, 1} | points must hold x, y pairs
    atlas:add_polygon{0, 0, 1, "a"} | points[4] must be a number
    atlas:add_chain{} | points: a geometry
    atlas:add_solid{0, 0, 1, 1} | rings[1] must be a table
    atlas:add_solid{} | rings: a geometry
    atlas:remove(7) | geometry: a geometry is not in its atlas
    index:pairs(pool) | other must be an index, not a pool
    index:nearest_many(pool, {k = 0}) | k must be a whole number
    index:nearest_many(pool, {k = 2^30}) | too long
    index:move(pool, {bounce = 2}) | bounce in 0..1
    tracker.index:build(pool) | only a tracker's update
    tracker:manifolds() | a tracker with the option manifolds
    crowd:neighbors() | a crowd with the option neighbors
    volley.crowd{neighbors = true}:pairs() | a crowd with the option pairs
    volley.crowd{period_x = -1} | period_x must be
    volley.crowd{period_x = 1}:update(pool) | wider than half
    volley.use_backend("mmx") | 'mmx': no such backend
  ]]):gmatch("(%S[^\n]-) | ([^\n]+)") do
    it(code, function()
      local scope = names()
      local ok, text = pcall(setfenv(assert(loadstring(code, "=script")), scope))
      assert.is_false(ok)
      assert.matches("^script:1: volley2d: ", text)
      assert.matches(message, text, 1, true)
      assert.same({1, 2, 3}, (scope.pool:overlap(volley.aabb(0, 0, 9, 1))))
    end)
  end
end)

describe("any call with any arguments", function()
  it("returns no pointer, and raises no error but its own", function()
    math.randomseed(1)
    local scope, calls = names(), {}
    local square = scope.atlas:add_polygon{0, 0, 1, 0, 1, 1, 0, 1}
    local values = {0, 1, 2, -1, 0.5, 1e9, 2 ^ 53, 0 / 0, math.huge, "circle", "mixed", true, false, print, 1LL,
      scope.pool.x, scope.dot, scope.pool, scope.index, scope.atlas, scope.tracker, scope.tracker.index, scope.crowd,
      volley.instance(scope.atlas, square, 0, 0), volley.pool("mixed", nil, {atlas = scope.atlas})}
    local function any()
      local tables = {{}, {1, 2, 3}, {0, 0, 1, 0, 1, 1}, {a = {1}, b = {2}}, {count = 1 / 0}, {a = 1}, {k = 2}}
      return math.random(4) == 1 and tables[math.random(#tables)] or values[math.random(#values + 8)]
    end
    for _, call in pairs(volley) do
      if type(call) == "function" then calls[#calls + 1] = function(...) return call(...) end end
    end
    for _, object in ipairs{scope.pool, scope.index, scope.atlas, scope.tracker, scope.crowd} do
      for _, method in pairs(debug.getmetatable(object).__index) do
        if type(method) == "function" then calls[#calls + 1] = function(...) return method(object, ...) end end
      end
    end
    for _ = 1, 1500 do
      for _, call in ipairs(calls) do
        local ok, result = pcall(call, any(), any(), any(), any())
        if type(result) == "cdata" or not (ok or result:find("volley2d: ")) then error(tostring(result)) end
      end
    end
  end)
end)
