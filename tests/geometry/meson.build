# Geometry: the oracle, the properties, the known answers and the golden hash.

geometry_dependencies = [libm]
if host_machine.cpu_family() != 'wasm32'
  geometry_dependencies += dependency('threads')
endif

geometry_checks = static_library(
  'geometry-checks',
  files(
    'angles.c',
    'awkward_scenes.c',
    'batch_contact_properties.c',
    'chains.c',
    'character.c',
    'contact_properties.c',
    'convex.c',
    'convex_checks.c',
    'corners.c',
    'course.c',
    'crowd_properties.c',
    'edges.c',
    'fields.c',
    'forms.c',
    'generate_batches.c',
    'generate_cliffs.c',
    'generate_pairs.c',
    'geometries.c',
    'golden.c',
    'golden_audit.c',
    'golden_level.c',
    'golden_scene.c',
    'hit_properties.c',
    'hulls.c',
    'impact_properties.c',
    'index_properties.c',
    'index_ways.c',
    'known.c',
    'known_answers.c',
    'known_crowds.c',
    'known_curves_and_polygons.c',
    'known_solids.c',
    'layout.c',
    'levels.c',
    'lifts.c',
    'measures.c',
    'oracle.c',
    'outputs.c',
    'platform.c',
    'print.c',
    'pyramid.c',
    'query_properties.c',
    'random_geometry.c',
    'regions.c',
    'regressions.c',
    'repeats.c',
    'rounding_modes.c',
    'runner.c',
    'scan_properties.c',
    'shapes.c',
    'shrink.c',
    'single.c',
    'slide.c',
    'solids.c',
    'trial.c',
    'turning.c',
    'walking.c',
    'one_way.c',
    'witness.c',
  ),
  c_args: exact_math,
  dependencies: [geometry_dependencies, volley_dep.partial_dependency(includes: true)],
)

# This one checks the library as it ships; the Criterion suite adds the emulated backends.
conformance = executable(
  'volley-conformance',
  'conformance.c',
  link_with: geometry_checks,
  dependencies: [geometry_dependencies, volley_dep],
)
test('conformance', conformance, timeout: 600)

if criterion.found()
  geometry_tests = executable(
    'geometry-tests',
    'suite.c',
    link_with: geometry_checks,
    dependencies: [geometry_dependencies, volley_testing_dep, criterion],
  )
  test('geometry', geometry_tests, timeout: 1200, priority: 1)
endif
