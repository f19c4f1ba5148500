-- Stands in for the LÖVE example's main.lua, which it runs as game.lua, and judges the picture.
-- An argument names a PNG to save it in.

-- LÖVE's own handler would show the message and wait.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

local volley = require "volley2d"
local FRAMES, X, Y, RING, BULLET = 240, 410, 330, 48, 12

local make_pool, bullets = volley.pool, nil
function volley.pool(...)
  bullets = make_pool(...)
  return bullets
end
require "game"
love.mousemoved(X, Y)
love.mousemoved = nil -- or the real pointer would move the ring

local function judge(picture)
  local lit, unlit = 0, 0
  for y = 0, picture:getHeight() - 1 do
    for x = 0, picture:getWidth() - 1 do
      local red, _, blue = picture:getPixel(x, y)
      local distance = math.sqrt((x + 0.5 - X) ^ 2 + (y + 0.5 - Y) ^ 2)
      if red > 0.9 and blue < 0.3 then
        lit = lit + 1
        assert(distance <= RING + BULLET, "a bullet away from the ring is lit")
      elseif blue > 0.9 and red < 0.35 then
        unlit = unlit + 1
        assert(distance >= RING - 1, "a bullet in the ring is not lit")
      end
    end
  end
  assert(lit > 200 and unlit > 10000, "too few bullets are drawn")
  assert(bullets:find(1) == nil, "the first bullet was not culled")
  for i = 1, bullets.count do
    assert(math.abs(bullets.x[i] - 320) <= 326 and math.abs(bullets.y[i] - 240) <= 246, "a bullet was not culled")
  end
  if arg[2] then
    local file = assert(io.open(arg[2], "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
  end
  print("The picture is right.")
  love.event.quit(0)
end

local update, frame = love.update, 0
function love.update()
  frame = frame + 1
  update(1 / 30)
  if frame == FRAMES then love.graphics.captureScreenshot(judge) end
end
