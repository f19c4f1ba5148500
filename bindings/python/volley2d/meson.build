python_modules = [
  '__init__.py', '_arrays.py', '_atlas.py', '_batches.py', '_colliders.py', '_index.py',
  '_results.py', '_shapes.py', '_steps.py', '_core.pyi', 'py.typed',
]
python_package = []
foreach name : python_modules
  python_package += import('fs').copyfile(name)
endforeach

extension_sources = []
foreach name : ['atlas', 'call', 'frame', 'index', 'module', 'owner', 'pairs', 'rows', 'scans', 'steps']
  extension_sources += files('../extension/' + name + '.c')
endforeach

# The limited API lets one build serve Python 3.11 and every later one. meson's own extension_module
# knows of it only from 1.3.
python_package += shared_module(
  '_core',
  extension_sources,
  c_args: exact_math + ['-DPy_LIMITED_API=0x030b0000'],
  dependencies: [python_headers.as_system(), volley_dep],
  gnu_symbol_visibility: 'hidden',
  name_prefix: '',
  name_suffix: host_machine.system() == 'windows' ? 'pyd' : 'abi3.so',
  install: is_wheel,
  install_dir: python.get_install_dir(pure: false, subdir: 'volley2d'),
)
if is_wheel
  python.install_sources(python_modules, pure: false, subdir: 'volley2d')
endif
