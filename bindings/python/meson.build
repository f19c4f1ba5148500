# The Python package volley2d. pyproject.toml installs it, and the tests use it from the build folder.

if is_wheel
  python = import('python').find_installation()
else
  # The system's Python often has these where the first on the PATH does not.
  foreach name : ['python3', '/usr/bin/python3']
    python = import('python').find_installation(name, modules: ['pytest', 'scipy', 'shapely'], required: false)
    if python.found()
      break
    endif
  endforeach
  if not python.found() or python.language_version().version_compare('< 3.11')
    subdir_done()
  endif
endif

python_headers = python.dependency(required: is_wheel)
if python_headers.found()
  subdir('volley2d')
endif
