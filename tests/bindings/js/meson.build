# This build folder becomes a copy of the package, so "volley2d" resolves for any file within it.
js_folder = meson.current_build_dir()
js_build = files('../../../bindings/js/build/build.js')
node = find_program('node', version: '>= 20.16', required: false)
if not node.found() or run_command(node, js_build, js_folder, '--check', check: false).returncode() != 0
  message('Skipping the JavaScript tests: docs/javascript.md lists the tools that they need')
  subdir_done()
endif

# The script knows best what has changed.
js_package = custom_target(
  'volley2d-js',
  output: 'dist.stamp',
  command: [node, js_build, js_folder],
  build_always_stale: true,
  build_by_default: true,
)
fs = import('fs')
js_options = {'suite': 'js', 'depends': [js_package, binding_scene, fs.copyfile('support.js')], 'timeout': 180}

foreach name : ['scene', 'queries', 'misuse', 'lifetime', 'memory']
  test(
    'js-' + name,
    node,
    args: ['--expose-gc', fs.copyfile(name + '.test.js')],
    env: {'VOLLEY_SCENE': binding_scene.full_path()},
    kwargs: js_options,
  )
endforeach

test(
  'js-types',
  node,
  args: [
    js_folder / 'node_modules/typescript/bin/tsc',
    ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext'],
    fs.copyfile('types.ts'),
  ],
  kwargs: js_options,
)

test(
  'js-pages',
  pages_python,
  args: [check_pages, 'script', 'js', 'block.mjs', node.full_path()],
  env: {'TMPDIR': js_folder},
  kwargs: js_options,
)
