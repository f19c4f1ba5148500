# Each fuzz target is a test on seeded bytes, and a libFuzzer program where scripts/fuzz builds it.

fuzz_support = static_library('fuzz-support', ['agreement.c', 'input.c'], dependencies: every_call)

fuzz_targets = {'queries': every_call, 'sequences': tracker_stories, 'tracker': tracker_stories}
if is_variable('scene_dep')
  fuzz_targets += {'csv': scene_dep}
endif

foreach name, needs : fuzz_targets
  target = declare_dependency(sources: name + '.c', link_with: fuzz_support, dependencies: needs)
  seeds = []
  if name == 'csv'
    foreach seed : ['capsules', 'circles', 'map', 'mixed', 'optional', 'polygons', 'solids', 'spreadsheet', 'utf-16']
      seeds += files('csv-seeds' / seed + '.csv')
    endforeach
  endif
  replay = executable('replay-' + name, 'replay.c', dependencies: target)
  test('fuzz-' + name, replay, args: seeds, suite: 'fuzz', timeout: 600)
  if '-fsanitize=fuzzer-no-link' in get_option('c_args')
    executable('fuzz-' + name, dependencies: target, link_args: '-fsanitize=fuzzer')
  endif
endforeach
