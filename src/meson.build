library_includes = include_directories('../include', '.')

if cc.has_header('simde/x86/sse2.h')
  simde = declare_dependency()
else
  simde = dependency('simde', required: false, allow_fallback: true)
  if not simde.found()
    error('volley needs the SIMDe headers to build: install libsimde-dev (Debian, Ubuntu),',
          'simde-devel (Fedora) or simde (Homebrew, conda-forge, vcpkg)')
  endif
endif

library_args = exact_math + cc.get_supported_arguments('-Wno-psabi', '-Werror=switch')

# Link-time optimisation would inline the arithmetic into callers, which may fuse it.
part_overrides = ['b_lto=false']
if meson.is_subproject() and get_option('b_sanitize') != 'none'
  # Reports need line numbers, and newer meson gives a subproject its own default build type, not
  # the parent's. Unrolled kernels would take minutes to compile here.
  part_overrides += ['optimization=1', 'debug=true']
  library_args += '-DVOLLEY_COMPACT'
elif meson.is_subproject() and get_option('optimization') in ['0', 'g']
  # A parent's debug build would make the lanes a hundred times slower. Debug information would
  # triple the time that optimising them takes.
  part_overrides += ['optimization=3', 'debug=false']
endif
part_options = {
  'dependencies': simde,
  'gnu_symbol_visibility': 'hidden',
  'override_options': part_overrides,
  'pic': host_machine.system() != 'wasi',
}

# Compiled once for each backend. The scalar one has overlap loops of its own, and runs the others on
# one lane.
loop_sources = files(
  'contacts/loops/contacts.c',
  'contacts/loops/figures.c',
  'contacts/loops/search.c',
  'geometry/loops/boxes.c',
  'geometry/loops/classes.c',
  'geometry/loops/curves.c',
  'geometry/loops/edges.c',
  'geometry/loops/faces.c',
  'geometry/loops/figures.c',
  'geometry/loops/general.c',
  'geometry/loops/outlines.c',
  'geometry/loops/pairing.c',
  'geometry/loops/polygons.c',
  'index/loops/build.c',
  'index/loops/leaves.c',
  'index/loops/nodes.c',
  'rotation/loops/angles.c',
  'scan/loops/lists.c',
)
vector_sources = loop_sources + files(
  'contacts/loops/rowwise.c',
  'scan/loops/exact.c',
  'scan/loops/prefilter.c',
  'scan/loops/short_scan.c',
  'scan/loops/split.c',
)
scalar_sources = loop_sources + files('scalar/scan.c')

# Compiled once, over one lane.
common_sources = files(
  'atlas/atlas.c',
  'atlas/chains.c',
  'atlas/hull.c',
  'atlas/polygons.c',
  'atlas/shapes.c',
  'base/allocation.c',
  'base/bit_tables.c',
  'base/cpu.c',
  'base/text.c',
  'batch/keep.c',
  'batch/outputs.c',
  'batch/sort_pairs.c',
  'batch/tile.c',
  'batch/view.c',
  'contacts/listed.c',
  'contacts/search.c',
  'index/build.c',
  'index/confirm.c',
  'index/fill.c',
  'index/pairs.c',
  'index/query.c',
  'index/sort.c',
  'index/walk.c',
  'rotation/rotation.c',
  'scalar/polygons.c',
  'scalar/test.c',
  'scan/candidates.c',
  'scan/loops/short_scan.c',
  'scan/overlap.c',
  'scan/pairs.c',
  'scan/probe.c',
  'scan/scanner.c',
  'shapes/corners.c',
  'shapes/status.c',
  'store/store.c',
)

# These list the backends, of which the tests have more.
table_sources = files(
  'contacts/tables.c',
  'dispatch.c',
  'index/tables.c',
  'rotation/tables.c',
  'scan/tables.c',
)

# Each backend's folder, and the flags that make its intrinsics native.
if host_machine.cpu_family() in ['x86', 'x86_64']
  avx2 = ['-mavx2', '-mpopcnt', '-mbmi', '-mbmi2']
  if host_machine.system() == 'windows'
    # mingw's gcc does not align the stack for the vectors that it spills.
    avx2 += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
  endif
  if host_machine.cpu_family() == 'x86'
    library_args += ['-msse2', '-mfpmath=sse']
  endif
  native = {
    'sse': [],
    'avx2': avx2,
    'avx512': avx2 + ['-mavx512f', '-mavx512vl', '-mavx512dq', '-mavx512bw'],
  }
elif host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'
  # Left alone, gcc hoists the loads of 64 rows above the arithmetic, and then spills them.
  native = {'neon': cc.get_id() == 'gcc' ? ['-fno-schedule-insns', '-fno-tree-ter'] : []}
else
  if host_machine.cpu_family() == 'arm' and cc.get_id() == 'clang' and cc.get_define('__ARM_NEON') != ''
    # clang puts even portable vectors in NEON, which flushes subnormal numbers on 32-bit ARM.
    library_args += '-mfpu=vfpv3'
  endif
  native = {'sse': []}
endif

parts = []
foreach name, flags : native + {'scalar': ['-DVOLLEY_COMPACT']}
  parts += static_library(
    'volley-' + name,
    name == 'scalar' ? scalar_sources : vector_sources,
    c_args: library_args + flags + ['-DBACKEND=' + name],
    include_directories: [library_includes, include_directories(name)],
    kwargs: part_options,
  )
endforeach

parts += static_library(
  'volley-common',
  common_sources,
  c_args: library_args + ['-DBACKEND=scalar', '-DVOLLEY_VERSION_TEXT="@0@"'.format(meson.project_version())],
  include_directories: [library_includes, include_directories('scalar')],
  kwargs: part_options,
)

whole_options = {
  'dependencies': libm,
  'gnu_symbol_visibility': 'hidden',
  'include_directories': [library_includes, include_directories('scalar')],
  'override_options': part_overrides,
}
public_include = include_directories('../include')

# The tests use both libraries, so default_library only chooses which are installed and offered.
has_shared = host_machine.cpu_family() != 'wasm32'
installs_shared = has_shared and get_option('default_library') != 'static'
installs_archive = not has_shared or get_option('default_library') != 'shared'

volley_archive = static_library(
  'volley',
  table_sources,
  c_args: library_args,
  link_whole: parts,
  build_by_default: installs_archive,
  install: installs_archive,
  kwargs: whole_options,
)

if has_shared
  exports = {}
  if host_machine.system() == 'windows'
    # The archive shares the DLL's objects, so dllexport would make its users export volley too.
    calls = []
    foreach declaration : import('fs').read('../include/volley.h').split('\nVOLLEY_API ')
      if not declaration.startswith('/*')
        calls += declaration.split('(')[0].replace('*', ' ').split()[-1]
      endif
    endforeach
    exports = {
      'vs_module_defs': configure_file(
        input: '../packaging/volley.def.in',
        output: 'volley.def',
        configuration: {'calls': '\n'.join(calls)},
      ),
    }
  endif
  volley_shared = shared_library(
    'volley',
    objects: volley_archive.extract_objects(table_sources),
    link_whole: parts,
    build_by_default: installs_shared,
    install: installs_shared,
    soversion: '0',
    version: meson.project_version(),
    kwargs: whole_options + exports,
  )
endif

volley_dep = declare_dependency(
  link_with: meson.is_subproject() and not installs_archive ? volley_shared : volley_archive,
  include_directories: public_include,
  dependencies: libm,
)
meson.override_dependency('volley', volley_dep)

install_headers('../include/volley.h')
import('pkgconfig').generate(
  installs_shared ? volley_shared : volley_archive,
  description: 'Batched 2D collision tests',
)

# For the tests: the same library, plus the source of the other backends as SIMDe's portable code.
if wanted['tests'].allowed()
  emulated_parts = []
  foreach name : ['neon' in native ? 'sse' : 'neon', 'avx2', 'avx512']
    emulated_parts += static_library(
      'volley-@0@-emulated'.format(name),
      vector_sources,
      build_by_default: false,
      # Emulated lanes take minutes to inline and optimise, and their speed does not matter.
      c_args: library_args + ['-DBACKEND=@0@_emulated'.format(name), '-DVOLLEY_COMPACT', '-fno-inline'],
      include_directories: [library_includes, include_directories(name)],
      kwargs: part_options + {'override_options': ['b_lto=false', 'optimization=1']},
    )
  endforeach
  volley_testing_dep = declare_dependency(
    link_with: static_library(
      'volley-testing',
      table_sources,
      build_by_default: false,
      c_args: library_args + ['-DVOLLEY_WITH_EMULATED'],
      link_whole: parts + emulated_parts,
      kwargs: whole_options,
    ),
    include_directories: public_include,
    dependencies: libm,
  )
endif
