# The baselines get every advantage that a program built for one machine has. volley gets none.
tuned = ['-O3', '-ffp-contract=fast', '-fno-math-errno', '-fno-trapping-math']
if not meson.is_cross_build()
  tuned += cc.get_supported_arguments('-march=native', '-mprefer-vector-width=512')
endif
# These flags let a search for the bounds vectorise.
finite = ['-ffinite-math-only', '-fno-signed-zeros']
baseline_defines = []
baseline_dependencies = []

# Each name's sources, further flags and dependencies.
baselines = {
  'loop': [files('contact_loop.c', 'loop.c'), ['-fno-tree-vectorize', '-fno-tree-slp-vectorize'], []],
  'double-loops': [files('bullets.c', 'nearest_loop.c'), [], []],
  'vectorised': [files('read.c', 'vectorised.c'), [], []],
  'curves': [files('curves.c'), finite, []],
  'grid': [files('grid.c'), finite, []],
}
if cc.get_define('__AVX2__', args: tuned) != ''
  baselines += {
    'grid': [files('grid.c', 'grid_avx2.c'), finite, []],
    'hilbert': [files('hilbert_avx2.c'), [], []],
  }
  baseline_defines += '-DBENCH_HAS_AVX2'
endif

peer_versions = {}

box2d = dependency(
  'box2d',
  version: ['>= 2.4.1', '< 3'],
  include_type: 'system',
  method: 'pkg-config',
  required: wanted['peers'],
)
if box2d.found() and add_languages('cpp', native: false, required: wanted['peers'].enabled())
  baselines += {'box2d': [files('box2d_contacts.cpp'), [], box2d]}
  peer_versions += {'BOX2D': box2d.version()}
endif

# Box2D 3 has the same header folder and library name as 2.4, so it is taken from a prefix of its
# own. Its functions are C and those of 2.4 are C++, so one program can link both.
if get_option('box2d3') != '' and wanted['peers'].allowed()
  box2d3 = declare_dependency(
    compile_args: ['-isystem' + get_option('box2d3') / 'include'],
    dependencies: cc.find_library(
      'box2d',
      dirs: [get_option('box2d3') / 'lib', get_option('box2d3') / 'lib64'],
      static: true,
    ),
  )
  assert(
    cc.has_type('b2LocalManifold', prefix: '#include <box2d/box2d.h>', dependencies: box2d3),
    '-Dbox2d3 must name the prefix of Box2D 3.2: earlier versions have other calls',
  )
  baselines += {'box2d3': [files('box2d3_contacts.c', 'box2d3_mover.c', 'box2d3_tree.c', 'box2d3_world.c'), [], box2d3]}
  baseline_defines += '-DBENCH_HAS_BOX2D3'
endif

# -Dpeers=enabled insists only on Box2D 2.4. A peer from a prefix takes the place of the system's.
if wanted['peers'].allowed() and add_languages('cpp', native: false, required: false)
  if get_option('pico_tree') != ''
    # It is only headers, which do not give its version, so it is taken from its source folder.
    pico_tree = declare_dependency(compile_args: ['-isystem' + get_option('pico_tree') / 'src/pico_tree'])
    baselines += {'kd-tree': [files('pico_tree.cpp'), [], pico_tree]}
    listing = import('fs').read(get_option('pico_tree') / 'CMakeLists.txt')
    peer_versions += {'PICO_TREE': listing.split(' VERSION ')[1].split()[0]}
  else
    nanoflann = dependency('nanoflann', version: '>= 1.4.2', include_type: 'system', method: 'pkg-config', required: false)
    if nanoflann.found()
      baselines += {'kd-tree': [files('nanoflann.cpp'), [], nanoflann]}
      peer_versions += {'NANOFLANN': nanoflann.version()}
    endif
  endif
endif

if wanted['peers'].allowed()
  embree_prefix = get_option('embree4')
  if embree_prefix != ''
    embree_major = '4'
    embree = declare_dependency(
      compile_args: ['-isystem' + embree_prefix / 'include'],
      # The prefix may hold a newer C++ library that Embree needs.
      link_args: ['-L' + embree_prefix / 'lib'],
      dependencies: cc.find_library('embree4', dirs: [embree_prefix / 'lib', embree_prefix / 'lib64']),
    )
  else
    foreach major : ['4', '3']
      embree_major = major
      embree = cc.find_library('embree' + major, has_headers: 'embree@0@/rtcore.h'.format(major), required: false)
      if embree.found()
        break
      endif
    endforeach
  endif
  if embree.found()
    baselines += {'embree': [files('embree.c'), ['-DBENCH_EMBREE_MAJOR=' + embree_major], embree]}
    header = '#include <embree@0@/rtcore.h>'.format(embree_major)
    quoted = cc.get_define('RTC_VERSION_STRING', prefix: header, dependencies: embree)
    peer_versions += {'EMBREE': quoted.strip('"')}
  endif
endif

foreach name, version : peer_versions
  baseline_defines += ['-DBENCH_HAS_' + name, '-DBENCH_@0@_VERSION="@1@"'.format(name, version)]
endforeach

foreach name, parts : baselines
  baseline_dependencies += declare_dependency(
    link_with: static_library(
      'baseline-' + name,
      parts[0],
      c_args: tuned + parts[1],
      cpp_args: tuned + ['-DNDEBUG'],
      dependencies: [volley_dep, parts[2]],
      include_directories: '..',
      # Link-time optimisation would blur which flags each baseline was built with.
      override_options: ['b_lto=false', 'cpp_std=c++17'],
    ),
  )
endforeach
