# The Lua package, against this build's shared library.
luajit = find_program('luajit', required: false)
has_busted = luajit.found() and run_command(luajit, '-e', 'require "busted.runner"', check: false).returncode() == 0
if not has_busted
  message('The Lua tests need luajit and busted.')
  subdir_done()
endif

lua_environment = {
  'LUA_PATH': ';'.join(meson.project_source_root() / 'bindings/lua/?.lua', meson.current_source_dir() / '?.lua', ';'),
  'LUA_CPATH': meson.project_build_root() / 'src/?.so;;',
  'VOLLEY_ROOT': meson.project_source_root(),
  'VOLLEY_SCENE': binding_scene.full_path(),
}

foreach subject : ['scene', 'calls', 'misuse', 'lifetime', 'garbage', 'loading']
  test(
    'lua-' + subject,
    luajit,
    args: files('run.lua', subject + '_spec.lua'),
    env: lua_environment,
    depends: [volley_shared, binding_scene],
    suite: 'lua',
    timeout: 120,
  )
endforeach

test(
  'lua-pages',
  pages_python,
  args: [check_pages, 'script', 'lua', 'block.lua', luajit.full_path()],
  env: lua_environment,
  depends: volley_shared,
  suite: 'lua',
)
