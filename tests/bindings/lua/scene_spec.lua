-- The scene of tests/bindings/scene.c gets C's answers, bit for bit, on every backend.
local ffi = require "ffi"
local volley = require "volley2d"

local NO_ROW = 4294967295
local float = ffi.new("union { float real; uint32_t bits; }")
local function bits_of(value)
  float.real = value
  return float.bits
end

local lines, unused
local function read_scene()
  lines, unused = {}, {}
  for line in io.lines((assert(os.getenv("VOLLEY_SCENE")))) do
    local name, numbers = line:match("^%S+"), {}
    for text in line:gmatch(" (%S+)") do numbers[#numbers + 1] = assert(tonumber(text)) end
    lines[name], unused[name] = numbers, true
  end
end

local function take(name)
  unused[name] = nil
  return assert(lines[name], name)
end

-- fields names the columns in C's order: "#" marks a row and "=" another whole number.
local function expect(name, fields, columns, count)
  local wanted, at = take(name), 0
  for i = 1, count do
    for mark, field in fields:gmatch("([#=]?)([%w_]+)") do
      at = at + 1
      local value, answer = columns[field][i], wanted[at]
      if mark == "#" then
        value = value and value - 1 or NO_ROW
      elseif mark == "" then
        value, answer = bits_of(value), bits_of(answer)
      end
      if value ~= answer then error(("%s: %s[%d] is %s, not %s"):format(name, field, i, value, answer)) end
    end
  end
  assert.equal(#wanted, at, name)
end

local function expect_list(name, mark, list, count) expect(name, mark .. "list", {list = list}, count) end

local function expect_found(name, row, measure, x, y, normal_x, normal_y)
  expect(name, "#row measure x y normal_x normal_y",
    {row = {row}, measure = {measure}, x = {x}, y = {y}, normal_x = {normal_x}, normal_y = {normal_y}}, 1)
end

local PAIRS, SEPARATIONS = "#a #b", "distance normal_x normal_y"
local MANIFOLDS = "normal_x normal_y =points x y distance =feature x2 y2 distance2 =feature2"

local function pool_from(name, kind, fields, options)
  local pool = volley.pool(kind, nil, options)
  for i = 1, #take(name .. ".x") do
    local row = {}
    for field in fields:gmatch("%S+") do row[field] = take(name .. "." .. field)[i] end
    pool:add(row)
  end
  return pool
end

local function scans_and_contacts(discs)
  local ellipses = pool_from("ellipses", "ellipse", "x y half_width half_height")
  for i, angle in ipairs(take("ellipses.degrees")) do ellipses.cos[i], ellipses.sin[i] = volley.degrees(angle) end
  expect("ellipses.cos", "cos", ellipses, ellipses.count)
  expect("ellipses.sin", "sin", ellipses, ellipses.count)

  local player = volley.circle(50, 50, 12)
  expect_list("overlap", "#", ellipses:overlap(player))
  expect_found("cast", ellipses:cast(volley.ray(-10, 20, 120, 60)))
  expect_found("nearest", ellipses:nearest(player))
  local found, count = discs:pairs(ellipses)
  expect("pairs", PAIRS, found, count)
  expect("separations", SEPARATIONS, discs:separations(ellipses, found))
  expect("manifolds", MANIFOLDS, discs:manifolds(ellipses, found))
end

local function index_queries(discs, shots)
  local index = volley.index(discs)
  expect("index.pairs", PAIRS, index:pairs())
  expect("index.overlap_many", PAIRS, index:overlap_many(shots))
  expect("index.cast_many", "#row time x y normal_x normal_y", index:cast_many(shots))
  expect("index.nearest_many", "#row distance x y normal_x normal_y", index:nearest_many(shots, {k = 3}))
end

local function walk_a_level(shots)
  local rings, at = {}, 0
  for r, count in ipairs(take("level.counts")) do
    rings[r], at = {unpack(take("level.points"), at + 1, at + 2 * count)}, at + 2 * count
  end
  local atlas = volley.atlas()
  local parts, count = atlas:add_solid(rings)
  expect_list("level.geometry", "=", parts, count)
  local level = volley.pool("instance", nil, {atlas = atlas})
  for _, part in ipairs(parts) do level:add{geometry = part, x = 0, y = 0} end
  local moved = volley.index(level):move(shots, {up_y = 1, step = 0.5, snap = 0.25})
  for i = 1, moved.count do moved.stuck[i] = ({[true] = 1, [false] = 0})[moved.stuck[i]] end
  expect("move", "move_x move_y next_x next_y normal_x normal_y #floor #wall #ceiling =stuck", moved, moved.count)
end

local function crowd_in_a_wrapped_world(discs)
  local crowd = volley.crowd{separations = true, neighbors = true, period_x = 100, period_y = 100}
  crowd:update(discs)
  expect("crowd.pairs", PAIRS, crowd:pairs())
  expect("crowd.separations", SEPARATIONS, crowd:separations())
  local lists, count = crowd:neighbors()
  local lengths = {}
  for i = 1, count do lengths[i] = lists.last[i] - lists.first[i] + 1 end
  expect("crowd.spans", "#first =length", {first = lists.first, length = lengths}, count)
  expect_list("crowd.neighbors", "#", lists.rows, #lists.rows)
  expect_list("crowd.order", "#", crowd:order())
end

local function track(discs)
  local tracker = volley.tracker{manifolds = true}
  tracker:update(discs)
  for i, x in ipairs(take("tracker.x")) do discs.x[i] = x end
  tracker:update(discs)
  expect("tracker.pairs", PAIRS, tracker:pairs())
  expect("tracker.previous", "#previous", tracker:pairs())
  expect("tracker.manifolds", MANIFOLDS, tracker:manifolds())
  expect("tracker.ended", PAIRS, tracker:ended())
end

describe("the shared scene", function()
  for _, backend in ipairs(volley.backends()) do
    it("has C's bits on " .. backend, function()
      volley.use_backend(backend)
      assert.equal(backend, volley.backend())
      read_scene()
      local discs = pool_from("discs", "circle", "x y radius")
      local shots = pool_from("shots", "circle", "x y radius move_x move_y", {motion = true})
      scans_and_contacts(discs)
      index_queries(discs, shots)
      walk_a_level(shots)
      crowd_in_a_wrapped_world(discs)
      track(discs)
      assert.same({}, unused)
    end)
  end
end)
