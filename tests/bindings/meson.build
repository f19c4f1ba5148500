# The packages for other languages.
if not tests_packages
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
