-- A spiral of bullets. Move the mouse: those that graze your ring light up, and those that hit go.
local volley = require "volley2d"

local WIDTH, HEIGHT, SPEED, ARMS, SHOTS_A_SECOND = 640, 480, 90, 12, 20
local bullets = volley.pool("ellipse", {"vx", "vy"})
local player, ring = volley.circle(320, 360, 4), volley.circle(320, 360, 48)
-- These tables are reused, so that a frame makes no garbage.
local shot, hits, grazes = {x = 320, y = 160, half_width = 6, half_height = 3}, {}, {}
local due, angle, taken = 0, 0, 0

local function fire()
  angle = angle + 7
  for arm = 1, ARMS do
    shot.cos, shot.sin = volley.degrees(angle + arm * 360 / ARMS)
    shot.vx, shot.vy = SPEED * shot.cos, SPEED * shot.sin
    bullets:add(shot)
  end
end

function love.mousemoved(x, y) player.x, player.y, ring.x, ring.y = x, y, x, y end

function love.update(dt)
  due = due + dt * SHOTS_A_SECOND
  while due >= 1 do
    due = due - 1
    fire()
  end
  for i = 1, bullets.count do
    bullets.x[i] = bullets.x[i] + bullets.vx[i] * dt
    bullets.y[i] = bullets.y[i] + bullets.vy[i] * dt
  end
  bullets:cull(0, 0, WIDTH, HEIGHT)

  local rows, count = bullets:overlap(player, hits)
  bullets:remove(rows)
  taken = taken + count
  bullets:overlap(ring, grazes)
end

local function draw_bullet(i)
  love.graphics.push()
  love.graphics.translate(bullets.x[i], bullets.y[i])
  love.graphics.rotate(math.atan2(bullets.sin[i], bullets.cos[i]))
  love.graphics.ellipse("fill", 0, 0, bullets.half_width[i], bullets.half_height[i], 12)
  love.graphics.pop()
end

function love.draw()
  love.graphics.clear(0.06, 0.07, 0.12)
  love.graphics.setColor(0.3, 0.55, 1)
  for i = 1, bullets.count do draw_bullet(i) end
  love.graphics.setColor(1, 0.8, 0.2)
  for _, row in ipairs(grazes) do draw_bullet(row) end
  love.graphics.setColor(1, 1, 1)
  love.graphics.circle("fill", player.x, player.y, player.radius)
  love.graphics.circle("line", ring.x, ring.y, ring.radius)
  love.graphics.print(("%d bullets, %d hits"):format(bullets.count, taken), 8, 8)
end
