# The examples promise the same bits everywhere, so they round as strictly as the library.
example_dep = declare_dependency(compile_args: exact_math, dependencies: [volley_dep, libm])

replay = static_library(
  'replay',
  'common/recording.c',
  'common/replay.c',
  dependencies: example_dep,
)
sdl = dependency('sdl2', required: false, include_type: 'system')
if sdl.found()
  window = static_library(
    'window',
    'common/paint.c',
    'common/window.c',
    dependencies: [example_dep, sdl],
  )
endif

game = static_library('game', 'bullet-hell/game.c', dependencies: example_dep)
engine = static_library(
  'engine',
  'physics-step/collide.c',
  'physics-step/game.c',
  'physics-step/level.c',
  'physics-step/solve.c',
  dependencies: example_dep,
)
physics_step = executable(
  'physics-step',
  'physics-step/main.c',
  link_with: engine,
  dependencies: example_dep,
)

# Each game has a program that replays it, and with SDL2 one that plays it in a window.
games = {'bullet-hell': ['bullet-hell', game], 'platformer': ['physics-step', engine]}
replays = {}
windows = {}
foreach name, parts : games
  replays += {
    name: executable(
      name + '-replay',
      parts[0] / 'replay.c',
      link_with: [parts[1], replay],
      dependencies: example_dep,
    ),
  }
  if sdl.found()
    windows += {
      name: executable(
        name,
        parts[0] / 'draw.c',
        parts[0] / 'play.c',
        link_with: [parts[1], window, replay],
        dependencies: [example_dep, sdl],
      ),
    }
  endif
endforeach

# Without OpenMP it runs on one thread.
openmp = dependency('openmp', required: false)
particles = executable(
  'particles',
  'particles/main.c',
  'particles/sand.c',
  c_args: openmp.found() ? [] : ['-Wno-unknown-pragmas'],
  dependencies: [example_dep, openmp],
)
