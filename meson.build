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

# A parent project gets the library alone, unless it asks for more. So does a wheel.
is_wheel = get_option('wheel')
wanted = {}
foreach name : ['tests', 'harness', 'peers', 'examples']
  wanted += {name: get_option(name).disable_auto_if(meson.is_subproject() or is_wheel)}
endforeach

# An interpreter cannot load a library that needs a sanitizer's runtime, and the packages for other
# languages add nothing to the library's coverage.
is_sanitized = get_option('b_sanitize') != 'none'
tests_packages = (wanted['tests'].allowed() and host_machine.system() == 'linux' and
                  not (meson.is_cross_build() or is_sanitized or get_option('b_coverage')))

subdir('src')
if not is_wheel
  subdir('packaging')
endif
if is_wheel or tests_packages
  subdir('bindings/python')
endif

if wanted['harness'].allowed()
  subdir('bench')
endif
if wanted['examples'].allowed()
  subdir('examples')
endif
if wanted['tests'].allowed()
  subdir('tests')
endif
