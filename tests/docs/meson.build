pages_python = find_program('python3')
check_pages = files('check_pages.py')
test('links', pages_python, args: [check_pages, 'links'], suite: 'docs')
test('fences', pages_python, args: [check_pages, 'fences'], suite: 'docs')

if meson.is_cross_build()
  subdir_done()
endif

if is_variable('volley_bench')
  test(
    'csv-blocks',
    pages_python,
    args: [check_pages, 'script', 'csv', 'scene.csv', volley_bench.full_path(), '--pairs', '--frames=1', '--scene'],
    depends: volley_bench,
    suite: 'docs',
  )
endif

# The blocks are compiled when the test runs, so that a new page needs no word here.
block_compiler = cc.cmd_array() + get_option('c_args') + get_option('c_link_args')
if is_sanitized
  block_compiler += '-fsanitize=' + get_option('b_sanitize')
endif
if get_option('b_coverage')
  block_compiler += '--coverage'
endif
test(
  'c-blocks',
  pages_python,
  args: [check_pages, 'c', volley_archive.full_path(), block_compiler],
  depends: volley_archive,
  suite: 'docs',
  timeout: 120,
)
