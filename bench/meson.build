glib = dependency('glib-2.0', version: '>= 2.52', required: wanted['harness'], include_type: 'system')
jansson = dependency('jansson', version: '>= 2.11', required: wanted['harness'])
if not glib.found() or not jansson.found()
  subdir_done()
endif

subdir('scene')
subdir('baselines')

# The scenes of whole frames run the examples' own code, whether or not those are built.
example_frames = static_library(
  'example-frames',
  '../examples/bullet-hell/game.c',
  '../examples/particles/sand.c',
  '../examples/physics-step/collide.c',
  '../examples/physics-step/game.c',
  '../examples/physics-step/level.c',
  '../examples/physics-step/solve.c',
  c_args: exact_math,
  dependencies: [volley_dep, libm],
)

harness_dependencies = [
  declare_dependency(link_with: example_frames),
  baseline_dependencies,
  dependency('openmp', required: false),
  dependency('threads'),
  jansson,
  libm,
  scene_dep,
  volley_dep,
]

volley_bench = executable(
  'volley-bench',
  files(
    'baselines/peers.c',
    'bullets/graze.c',
    'catalogue.c',
    'cliffs/pairs.c',
    'cliffs/queries.c',
    'cliffs/scan_lengths.c',
    'contacts/listed.c',
    'contacts/scenes.c',
    'engine/arena.c',
    'engine/figures.c',
    'engine/geometry.c',
    'engine/progress.c',
    'engine/trial.c',
    'frames/bullet_hell.c',
    'frames/game.c',
    'frames/particles.c',
    'frames/physics.c',
    'levels/movers.c',
    'main.c',
    'options.c',
    'output/headlines.c',
    'output/json.c',
    'output/labels.c',
    'output/machine.c',
    'output/table.c',
    'pairs/crowd.c',
    'pairs/file.c',
    'pairs/fluids.c',
    'pairs/scenes.c',
    'pairs/workload.c',
    'queries/areas.c',
    'queries/builds.c',
    'queries/nearest.c',
    'queries/rays.c',
    'queries/workload.c',
    'queries/worlds.c',
    'scan/scenes.c',
    'scan/workload.c',
    'tracker/layouts.c',
    'tracker/motion.c',
    'tracker/one_row.c',
    'tracker/scenes.c',
    'tracker/workload.c',
  ),
  c_args: [
    exact_math,
    baseline_defines,
    '-D_POSIX_C_SOURCE=200809L',
    '-DBENCH_COMPILER="@0@ @1@"'.format(cc.get_id(), cc.version()),
  ],
  dependencies: harness_dependencies,
)
