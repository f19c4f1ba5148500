-- Times volley2d against plain LuaJIT loops over tables. They take turns, and must agree.
-- scripts/bench-packages runs it, with the rounds and perhaps a backend.
local volley = require "volley2d"

if arg[2] then volley.use_backend(arg[2]) end

local BULLETS, ROUNDS = 20000, tonumber(arg[1])
local WIDTH, HEIGHT, FRAMES, PLAYER = 640, 480, 100, 3

-- Positions and speeds are multiples of 1/256, so floats and doubles move alike.
local function random(low, high) return math.random(low * 256, high * 256) / 256 end

local function new_bullets(kind)
  math.randomseed(1)
  local bullets = {}
  for i = 1, BULLETS do
    local bullet = {x = random(0, WIDTH), y = random(0, HEIGHT), vx = random(-1, 1), vy = random(-1, 1)}
    if kind == "circle" then
      bullet.radius = random(2, 6)
    else
      bullet.half_width, bullet.half_height = random(4, 8), random(2, 4)
      -- One that met the screen's side to within a float's rounding could be culled a frame apart.
      repeat
        bullet.cos, bullet.sin = volley.degrees(random(0, 360))
        local reach = math.sqrt((bullet.half_width * bullet.cos) ^ 2 + (bullet.half_height * bullet.sin) ^ 2)
      until math.abs(reach * 256 % 1 - 0.5) < 0.45
    end
    bullets[i] = bullet
  end
  return bullets
end

-- Whether an ellipse is within reach of a point, by bisection for its nearest point. The loops
-- call this only for the few bullets that their bounding circle does not rule out.
local function ellipse_reaches(a, b, cos, sin, dx, dy, reach)
  local x, y = math.abs(dx * cos + dy * sin), math.abs(dy * cos - dx * sin)
  if (x / a) ^ 2 + (y / b) ^ 2 <= 1 then return true end
  if (x / (a + reach)) ^ 2 + (y / (b + reach)) ^ 2 <= 1 then return true end
  if x > a + reach or y > b + reach then return false end
  local low, high = 0, a * x + b * y
  for _ = 1, 30 do
    local t = (low + high) / 2
    if (a * x / (t + a * a)) ^ 2 + (b * y / (t + b * b)) ^ 2 > 1 then low = t else high = t end
  end
  return (x * low / (low + a * a)) ^ 2 + (y * low / (low + b * b)) ^ 2 <= reach * reach
end

-- Each contender is compiled from text, so that it has traces of its own. B.x is a field of bullet i.
-- The cull's rectangle is three screens high, so that no bullet meets a corner, where the test by
-- extents would not be exact.
local PLAIN = [[
local WIDTH, HEIGHT, PLAYER, ellipse_reaches = ...
local count, hits = 0, {}
$declare
local function fill(bullets)
  count = #bullets
  for i, bullet in ipairs(bullets) do $fill end
end
local function move()
  $locals
  for i = 1, count do $row B.x, B.y = B.x + B.vx, B.y + B.vy end
end
local function scan(px, py)
  $locals
  local found, sum = 0, 0
  for i = 1, count do
    $row
    local dx, dy, reach = px - B.x, py - B.y, $size + PLAYER
    if dx * dx + dy * dy <= reach * reach and $exact then
      found = found + 1
      hits[found] = i
    end
  end
  for k = 1, found do sum = sum + hits[k] end
  return sum
end
local function cull()
  $locals
  for i = count, 1, -1 do
    $row
    local at_x, at_y = B.x, B.y
    if at_x < 0 or at_x > WIDTH or at_y < -HEIGHT or at_y > 2 * HEIGHT then
      if math.max(-at_x, at_x - WIDTH) > $reach_x or math.max(-HEIGHT - at_y, at_y - 2 * HEIGHT) > $reach_y then
        $remove
        count = count - 1
      end
    end
  end
  return count
end
]]

local POOL = [[
local WIDTH, HEIGHT, PLAYER, _, volley, kind = ...
local bullets, hits = volley.pool(kind, {"vx", "vy"}), {}
local function fill(source)
  bullets:clear()
  for _, bullet in ipairs(source) do bullets:add(bullet) end
end
local function move()
  for i = 1, bullets.count do
    bullets.x[i], bullets.y[i] = bullets.x[i] + bullets.vx[i], bullets.y[i] + bullets.vy[i]
  end
end
local function scan(px, py)
  local rows, count = bullets:overlap(volley.circle(px, py, PLAYER), hits)
  local sum = 0
  for k = 1, count do sum = sum + rows[k] end
  return sum
end
local function cull()
  bullets:cull(0, -HEIGHT, WIDTH, 3 * HEIGHT)
  return bullets.count
end
]]

-- This ends each contender. A task returns a number on which all must agree.
local TASKS = [[
local function player_at(frame) return 100.25 + frame * 4.125, 140.75 + frame * 1.875 end
local tasks = {fill = fill}
function tasks.scan(frames)
  local answer = 0
  for frame = 1, frames do answer = answer + frame * scan(player_at(frame)) end
  return answer
end
function tasks.move(frames)
  for _ = 1, frames do move() end
  return scan(player_at(frames))
end
function tasks.frame(frames)
  local answer = 0
  for frame = 1, frames do
    move()
    answer = answer + frame * (scan(player_at(frame)) + cull())
  end
  return answer
end
return tasks
]]

local KINDS = {
  circle = {fields = "x, y, vx, vy, radius", size = "B.radius", exact = "true", reach_x = "B.radius",
    reach_y = "B.radius"},
  ellipse = {
    fields = "x, y, vx, vy, half_width, half_height, cos, sin",
    size = "B.half_width",
    exact = "ellipse_reaches(B.half_width, B.half_height, B.cos, B.sin, dx, dy, PLAYER)",
    reach_x = "math.sqrt((B.half_width * B.cos) ^ 2 + (B.half_height * B.sin) ^ 2)",
    reach_y = "math.sqrt((B.half_width * B.sin) ^ 2 + (B.half_height * B.cos) ^ 2)",
  },
}

local function contenders(kind)
  local fields = KINDS[kind].fields
  local function each(text) return (fields:gsub("([%w_]+),?", text)) end
  local function compile(name, source, parts, field)
    source = source:gsub("%$([%w_]+)", parts):gsub("%$([%w_]+)", KINDS[kind]):gsub("%f[%w]B%.([%w_]+)", field)
    local contender = assert(loadstring(source .. TASKS, name))(WIDTH, HEIGHT, PLAYER, ellipse_reaches, volley, kind)
    contender.name = name
    return contender
  end
  local function columns(name, column)
    return compile(name, PLAIN, {declare = each("local %1 = " .. column), locals = each("local %1 = %1"), row = "",
      fill = each("%1[i] = bullet.%1"), remove = each("%1[i] = %1[count]")}, "%1[i]")
  end
  return {
    compile("volley2d", POOL, {}, ""),
    compile("a table a bullet", PLAIN, {declare = "local rows = {}", locals = "local rows = rows",
      row = "local b = rows[i]", fill = "rows[i] = {" .. each("%1 = bullet.%1,") .. "}",
      remove = "rows[i] = rows[count]"}, "b.%1"),
    columns("a table a column", "{}"),
    columns("unchecked FFI arrays", ("require('ffi').new('float[?]', %d)"):format(BULLETS + 1)),
  }
end

local function median(values)
  table.sort(values)
  return values[math.ceil(#values / 2)]
end

print(("%d bullets, %s, backend %s; medians of %d rounds"):format(BULLETS, jit.version, volley.backend(), ROUNDS))
for _, kind in ipairs{"circle", "ellipse"} do
  jit.flush()
  local bullets, all = new_bullets(kind), contenders(kind)
  for _, task in ipairs{"scan", "move", "frame"} do
    for _, contender in ipairs(all) do contender.times, contender.bytes = {}, {} end
    for round = 1, ROUNDS do
      local agreed
      for _, contender in ipairs(all) do
        contender.fill(bullets)
        contender.scan(1)
        collectgarbage("stop")
        local memory, start = collectgarbage("count"), os.clock()
        local answer = contender[task](FRAMES)
        local seconds, garbage = os.clock() - start, collectgarbage("count") - memory
        collectgarbage("restart")
        contender.times[round], contender.bytes[round] = seconds / FRAMES * 1e6, garbage * 1024 / FRAMES
        agreed = agreed or answer
        assert(answer == agreed, contender.name .. " disagrees with volley2d")
      end
    end
    print(("\n%s %s"):format(kind, task))
    for _, contender in ipairs(all) do
      contender.time = median(contender.times)
      print(("  %-22s %8.2f us %6.1fx volley2d's time %5.0f bytes of garbage"):format(contender.name, contender.time,
        contender.time / all[1].time, median(contender.bytes)))
    end
  end
end
