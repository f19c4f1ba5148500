if not is_variable('scene_dep')
  subdir_done()
endif

test(
  'scene',
  executable(
    'test-scene',
    'columns.c',
    'forms.c',
    'kinds.c',
    'mistyped.c',
    'origin.c',
    'outlines.c',
    'pictures.c',
    'refusals.c',
    'solids.c',
    dependencies: [scene_dep, criterion],
  ),
  workdir: meson.current_source_dir() / 'samples',
  suite: 'scene',
)
