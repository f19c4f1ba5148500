scene_sources = files(
  'ambiguity.c',
  'csv.c',
  'describe.c',
  'draft.c',
  'encoding.c',
  'figure.c',
  'geometries.c',
  'header.c',
  'kinds.c',
  'labels.c',
  'message.c',
  'names.c',
  'number.c',
  'optional.c',
  'origin.c',
  'parse.c',
  'read.c',
  'record.c',
  'rotation.c',
  'rows.c',
  'shape.c',
  'store.c',
  'svg.c',
  'value.c',
  'wkt.c',
)

scene_dependencies = [volley_dep, libm, glib, dependency('iconv')]

scene_dep = declare_dependency(
  include_directories: '.',
  link_with: static_library('scene', scene_sources, dependencies: scene_dependencies),
  dependencies: scene_dependencies,
)
