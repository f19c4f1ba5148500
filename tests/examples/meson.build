if not wanted['examples'].allowed() or meson.is_cross_build()
  subdir_done()
endif

example_programs = {
  'bullet-hell': [replays['bullet-hell']],
  'particles': [particles],
  'physics-step': [physics_step],
  'platformer': [replays['platformer']],
}
foreach name, program : windows
  example_programs += {name + '-window': [program, replays[name]]}
endforeach

foreach name, programs : example_programs
  test(
    name,
    find_program('python3'),
    args: [files('check_examples.py'), name.endswith('-window') ? 'window' : name, programs],
    suite: 'examples',
    timeout: 300,
  )
endforeach
