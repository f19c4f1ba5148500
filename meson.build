project(
  'volley',
  'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 1.0.1',
  default_options: ['c_std=c11', 'buildtype=release', 'default_library=both', 'warning_level=3'],
)

cc = meson.get_compiler('c')
libm = cc.find_library('m', required: false)

# Same bits everywhere: compilers otherwise fuse a multiply and an add where the CPU allows it.
# The order matters, since -fno-fast-math resets the other two.
exact_math = ['-fno-fast-math', '-ffp-contract=off', '-fno-math-errno']
if cc.get_id() in ['clang', 'emscripten']
  # clang warns when those override a parent's flags, under a name that depends on its version.
  exact_math += ['-Wno-unknown-warning-option', '-Wno-overriding-t-option', '-Wno-overriding-option']
endif

# A parent project gets the library alone, unless it asks for more.
wanted = {}
foreach name : ['tests', 'harness', 'peers', 'examples']
  wanted += {name: get_option(name).disable_auto_if(meson.is_subproject())}
endforeach

subdir('src')
subdir('packaging')

if wanted['harness'].allowed()
  subdir('bench')
endif
if wanted['examples'].allowed()
  subdir('examples')
endif
if wanted['tests'].allowed()
  subdir('tests')
endif
