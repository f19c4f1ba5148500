# What programs that are already written rely on.

foreach name : ['client', 'client_atlas', 'client_crowd', 'client_levels', 'client_lists', 'client_queries', 'client_tracker']
  program = executable(
    'volley-' + name,
    name + '.c',
    link_with: volley_shared,
    dependencies: [volley_dep.partial_dependency(includes: true), libm],
  )
  test(name, program, suite: 'compatibility')
endforeach

# Instrumentation brings libraries and symbols of its own.
if host_machine.system() == 'linux' and get_option('b_sanitize') == 'none' and not get_option('b_coverage')
  test(
    'symbols',
    find_program('symbols'),
    args: [volley_shared, volley_archive],
    suite: 'compatibility',
  )
endif

foreach name : ['gcc', 'g++', 'clang', 'clang++']
  compiler = find_program(name, required: false)
  if compiler.found()
    test(
      'header-' + name,
      find_program('headers'),
      args: [compiler.full_path(), name.endswith('++') ? ['-xc++', '-std=c++17'] : ['-xc', '-std=c11']],
      suite: 'compatibility',
    )
  endif
endforeach
