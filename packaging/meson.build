# Installs the files through which CMake's find_package finds volley.

file_names = import('fs')
prefix = get_option('prefix')
libdir = get_option('libdir')

cmake_values = configuration_data({
  'version': meson.project_version(),
  'major': meson.project_version().split('.')[0],
  'pointer_size': cc.sizeof('void *'),
  'shared': installs_shared ? file_names.name(volley_shared.full_path()) : '',
  'soversion': soversion,
  'static': installs_archive ? file_names.name(volley_archive.full_path()) : '',
  'libm': libm.found() ? 'm' : '',
})

# Folders are named from the library's, so that an install can be moved.
foreach name : ['include', 'bin']
  folder = get_option(name + 'dir')
  start = libdir
  if file_names.is_absolute(folder) or file_names.is_absolute(libdir)
    folder = (prefix / folder).substring(1)
    start = (prefix / libdir).substring(1)
  endif
  foreach level : start.split('/')
    folder = '..' / folder
  endforeach
  cmake_values.set('lib_to_' + name, folder)
endforeach

foreach name : ['volley-config.cmake', 'volley-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    install_dir: libdir / 'cmake' / 'volley',
  )
endforeach
