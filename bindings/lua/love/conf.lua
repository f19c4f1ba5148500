function love.conf(game)
  game.window.title, game.window.width, game.window.height = "volley2d", 640, 480
  game.modules.audio = false
end
