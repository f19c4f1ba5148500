# Bad input, memory, stack, threads and scale.

every_call = declare_dependency(
  link_with: static_library(
    'every-call',
    ['calls.c', 'columns.c', 'faults.c', 'ledger.c', 'samples.c', 'world.c'],
    '../geometry/fields.c',
    dependencies: volley_dep.partial_dependency(includes: true),
  ),
  dependencies: [volley_dep, libm],
)

robustness_sources = files(
  'test_arrays.c',
  'test_atlas.c',
  'test_backends.c',
  'test_crowd.c',
  'test_index_memory.c',
  'test_invalid_rows.c',
  'test_kinds.c',
  'test_levels.c',
  'test_outputs.c',
  'test_parts.c',
  'test_quadratic.c',
  'test_refusals.c',
  'test_store.c',
)
watch_heap = cc.get_supported_link_arguments('-Wl,--wrap=malloc')
if watch_heap != []
  robustness_sources += files('test_heap.c')
endif

robustness = executable(
  'volley-robustness',
  robustness_sources,
  c_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
  link_args: watch_heap,
  dependencies: [every_call, criterion],
)
test('robustness', robustness, suite: 'robustness', timeout: 600)

posix_threads = dependency('threads')
foreach name : ['largest', 'subnormals', 'threads', 'stack', 'scale']
  program = executable('volley-' + name, name + '.c', dependencies: [every_call, posix_threads])
  # The stack's bound is promised only for the builds that people ship.
  shipped = get_option('optimization') in ['2', '3', 's'] and get_option('b_sanitize') == 'none'
  if name != 'scale' and (name != 'stack' or shipped)
    test(name, program, suite: 'robustness', timeout: 600)
  endif
endforeach

flush_to_zero = executable(
  'volley-flush-to-zero',
  'flush_to_zero.c',
  link_args: '-ffast-math',
  dependencies: every_call,
)
test('flush-to-zero', flush_to_zero, suite: 'robustness', timeout: 600)
