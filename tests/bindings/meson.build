# The packages for other languages. An interpreter cannot load a library that needs a sanitizer's
# runtime, and they add nothing to the library's coverage.
if meson.is_cross_build() or host_machine.system() != 'linux' or is_sanitized or get_option('b_coverage')
  subdir_done()
endif

binding_scene = custom_target(
  output: 'scene.txt',
  command: executable('volley-scene', 'scene.c', c_args: exact_math, dependencies: volley_dep),
  capture: true,
  build_by_default: true,
)

foreach language : ['python', 'lua', 'js']
  subdir(language)
endforeach
