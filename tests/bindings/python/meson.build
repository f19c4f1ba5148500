if not is_variable('python_package')
  subdir_done()
endif

python_settings = {
  'depends': [python_package, binding_scene],
  'env': {
    'PYTHONPATH': meson.project_build_root() / 'bindings/python',
    'PYTHONDEVMODE': '1',
    'VOLLEY_SCENE': binding_scene.full_path(),
  },
  'suite': 'python',
  'timeout': 300,
}
test(
  'python',
  python,
  args: ['-m', 'pytest', '-q', '-W', 'error', '-p', 'no:cacheprovider', meson.current_source_dir()],
  kwargs: python_settings,
)
test('python-blocks', pages_python, args: [check_pages, 'script', 'python', 'block.py', python.full_path()], kwargs: python_settings)
