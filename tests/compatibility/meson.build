# What programs that are already written, or already compiled, rely on.

client = executable(
  'volley-client',
  ['client.c', 'layout.c'],
  link_with: volley_shared,
  dependencies: [volley_dep.partial_dependency(includes: true), libm],
)
test('client', client, suite: 'compatibility')

foreach name : ['atlas', 'queries']
  program = executable(
    'volley-client-' + name,
    'client_@0@.c'.format(name),
    link_with: volley_shared,
    dependencies: volley_dep.partial_dependency(includes: true),
  )
  test('client-' + name, program, suite: 'compatibility')
endforeach

tracker_client = executable(
  'volley-client-tracker',
  'client_tracker.c',
  link_with: volley_shared,
  dependencies: volley_dep.partial_dependency(includes: true),
)
test('client-tracker', tracker_client, suite: 'compatibility')

# released/volley.h is the header of release 0.1, and is never edited. These programs see no other,
# so they are what that release's users have compiled.
foreach name, source : {'client': 'client.c', 'every-kind': 'every_kind.c'}
  program = executable(
    'volley-released-' + name,
    [source, 'guards.c'],
    c_args: ['-include', meson.current_source_dir() / 'guards.h'],
    include_directories: 'released',
    link_with: [volley_shared, geometry_checks],
    dependencies: libm,
  )
  test('released-' + name, program, suite: 'compatibility')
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
      compiler,
      args: [
        name.endswith('++') ? ['-xc++', '-std=c++17'] : ['-xc', '-std=c11'],
        ['-Wall', '-Wextra', '-Wpedantic', '-Wconversion', '-Wshadow', '-Werror', '-fsyntax-only'],
        '-I' + meson.project_source_root() / 'include',
        files('header_alone.c'),
      ],
      suite: 'compatibility',
    )
  endif
endforeach
