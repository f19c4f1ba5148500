if not is_variable('volley_bench') or meson.is_cross_build()
  subdir_done()
endif

harness_python = import('python').find_installation()

test(
  'harness',
  harness_python,
  args: ['-B', files('test_command_line.py')],
  env: {'VOLLEY_BENCH': volley_bench.full_path()},
  depends: volley_bench,
  timeout: 300,
)

test(
  'released scenes',
  harness_python,
  args: ['-B', files('test_released_scenes.py')],
  env: {'VOLLEY_BENCH': volley_bench.full_path()},
  depends: volley_bench,
)

# The same program, with the linker routing some of volley's calls through faults.c.
wrapped_calls = []
foreach call : [
  'crowd_update',
  'index_cast',
  'index_move',
  'index_nearest',
  'index_nearest_many',
  'index_overlap',
  'index_overlap_many',
  'index_pairs',
  'index_pairs_part',
  'manifolds',
  'overlap',
  'overlap_bits',
  'separations',
]
  wrapped_calls += '-Wl,--wrap=volley_' + call
endforeach
if cc.has_link_argument('-Wl,--wrap=volley_overlap') and not get_option('b_lto')
  faulty_bench = executable(
    'faulty-bench',
    'faults.c',
    objects: volley_bench.extract_all_objects(recursive: false),
    link_args: wrapped_calls,
    dependencies: harness_dependencies,
  )
  test(
    'harness mismatches',
    harness_python,
    args: ['-B', files('test_mismatches.py')],
    env: {'VOLLEY_BENCH': faulty_bench.full_path()},
    depends: faulty_bench,
    timeout: 300,
  )
endif
