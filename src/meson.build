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
if host_machine.system() != 'windows'
  # A linker that collects unused sections can then drop single functions.
  library_args += cc.get_supported_arguments('-ffunction-sections', '-fdata-sections')
endif
if host_machine.system() == 'emscripten'
  library_args += '-msimd128'
endif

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
# The intrinsics' headers take longer to read than most sources take to compile.
as_one_file = ['unity=on', 'unity_size=1000']
part_options = {
  'dependencies': simde,
  'gnu_symbol_visibility': 'hidden',
  'override_options': part_overrides,
  'pic': host_machine.system() != 'wasi',
}

# To add a source, give it a line in sources.txt. A backend has a part for each subject, so that a
# program links only the subjects that it calls.
sources = {'common': [], 'tables': []}
subjects = {'narrow': {}, 'scalar': {}, 'vector': {}}
foreach line : import('fs').read('sources.txt').split('\n')
  words = line.split('#')[0].split()
  foreach word : words
    if word in sources
      sources += {word: sources[word] + files(words[0])}
    elif word != words[0]
      subject = words[0].startswith('index/queries') ? 'queries' : words[0].split('/')[0]
      foreach list : word == 'vector' ? ['vector', 'narrow'] : [word]
        subjects += {list: subjects[list] + {subject: subjects[list].get(subject, []) + files(words[0])}}
      endforeach
    endif
  endforeach
endforeach
subjects += {'avx512': subjects['vector']}

# The compiler knows its target best, and the sources go by its account.
cpu_is = {}
foreach name : ['X86', 'ARM64', 'ARM32_NEON']
  cpu_is += {name: cc.has_header_symbol('base/cpu.h', 'CPU_IS_' + name, include_directories: library_includes)}
endforeach

# Each backend's folder, and the flags that make its intrinsics native.
if cpu_is['X86']
  avx2 = ['-mavx2', '-mpopcnt', '-mbmi', '-mbmi2']
  if host_machine.system() == 'windows'
    # mingw's gcc does not align the stack for the vectors that it spills.
    avx2 += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
  endif
  if cc.sizeof('void *') == 4
    library_args += ['-msse2', '-mfpmath=sse']
  endif
  native = {'sse': [], 'avx2': avx2, 'avx512': avx2 + ['-mavx512f', '-mavx512vl', '-mavx512dq', '-mavx512bw']}
  if cc.get_id() == 'gcc' and cc.version().version_compare('>= 12')
    # gcc would copy structs of vectors in halves, and a whole load of those stalls. From gcc 16,
    # the first flag does the work of both.
    foreach name, bits : {'avx2': '256', 'avx512': '512'}
      stores = cc.version().version_compare('< 16') ? ['-mstore-max=' + bits] : []
      native += {name: native[name] + ['-mmove-max=' + bits] + stores}
    endforeach
  endif
elif cpu_is['ARM64']
  # Left alone, gcc hoists the loads of 64 rows above the arithmetic, and then spills them.
  native = {'neon': cc.get_id() == 'gcc' ? ['-fno-schedule-insns', '-fno-tree-ter'] : []}
else
  if cpu_is['ARM32_NEON'] and cc.get_id() == 'clang'
    # clang puts even portable vectors in NEON, which flushes subnormal numbers on 32-bit ARM.
    library_args += '-mfpu=vfpv3'
  endif
  native = {'sse': []}
endif

chosen = get_option('backends') + ('avx512' in get_option('backends') ? ['avx2'] : [])
foreach name, flags : native
  if name not in chosen
    library_args += '-DVOLLEY_WITHOUT_' + name.to_upper()
  endif
endforeach

# The reference needs no unrolling. volley_test runs some of it, and -Os would double that time.
scalar_args = ['-DVOLLEY_COMPACT']
if get_option('b_sanitize') == 'none' and (meson.is_subproject() or get_option('optimization') != '0')
  scalar_args += '-O2'
endif

parts = []
foreach name, flags : native + {'scalar': scalar_args}
  if name in chosen + ['scalar']
    foreach subject, subject_sources : subjects.get(name, subjects['narrow'])
      parts += static_library(
        'volley-@0@-@1@'.format(name, subject),
        subject_sources,
        c_args: library_args + flags + ['-DBACKEND=' + name],
        include_directories: [library_includes, include_directories(name)],
        kwargs: part_options + {'override_options': part_overrides + as_one_file},
      )
    endforeach
  endif
endforeach

# gcc would pack a point's two doubles into a vector by way of memory, and the load then stalls.
common_args = cc.get_id() == 'gcc' ? ['-fno-tree-slp-vectorize'] : []
parts += static_library(
  'volley-common',
  sources['common'],
  c_args: library_args + common_args + ['-DBACKEND=scalar', '-DVOLLEY_VERSION_TEXT="@0@"'.format(meson.project_version())],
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

subject_headers = []
foreach line : import('fs').read('../include/volley.h').split('\n')
  if line.startswith('#include "')
    subject_headers += '../include' / line.split('"')[1]
  endif
endforeach

# Until 1.0, each minor version may change the binary interface.
version_parts = meson.project_version().split('.')
soversion = version_parts[0] == '0' ? '0.' + version_parts[1] : version_parts[0]

# The tests use both libraries, so default_library only chooses which are installed and offered.
has_shared = host_machine.cpu_family() != 'wasm32'
# A wheel holds the library inside its extension.
installs_shared = not is_wheel and has_shared and get_option('default_library') != 'static'
installs_archive = not is_wheel and (not has_shared or get_option('default_library') != 'shared')

volley_archive = static_library(
  'volley',
  sources['tables'],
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
    foreach header : subject_headers
      foreach declaration : import('fs').read(header).split('\nVOLLEY_API ')
        if not declaration.startswith('/*')
          calls += declaration.split('(')[0].replace('*', ' ').split()[-1]
        endif
      endforeach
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
    objects: volley_archive.extract_objects(sources['tables']),
    link_whole: parts,
    build_by_default: installs_shared,
    install: installs_shared,
    soversion: soversion,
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

if not is_wheel
  install_headers('../include/volley.h')
  install_headers(subject_headers, subdir: 'volley')
  import('pkgconfig').generate(
    installs_shared ? volley_shared : volley_archive,
    # An unoptimised archive calls libm.
    kwargs: {(installs_shared ? 'libraries_private' : 'libraries'): libm.found() ? ['-lm'] : []},
    description: 'Batched 2D collision tests',
  )
endif

# For the tests: the same library, plus the source of the other backends as SIMDe's portable code.
if wanted['tests'].allowed()
  # Emulated lanes take minutes to inline and optimise, and their speed does not matter.
  emulated_args = library_args + ['-DVOLLEY_COMPACT', '-fno-inline']
  if cc.get_id() == 'clang'
    # Without inlining, clang 14 passes a struct of vectors from a temporary that it has released.
    emulated_args += ['-Xclang', '-disable-lifetime-markers']
  endif
  emulated_parts = []
  foreach name : ['neon' in native ? 'sse' : 'neon', 'avx2', 'avx512']
    all_sources = []
    foreach subject, subject_sources : subjects.get(name, subjects['narrow'])
      all_sources += subject_sources
    endforeach
    emulated_parts += static_library(
      'volley-@0@-emulated'.format(name),
      all_sources,
      build_by_default: false,
      c_args: emulated_args + ['-DBACKEND=@0@_emulated'.format(name)],
      include_directories: [library_includes, include_directories(name)],
      kwargs: part_options + {'override_options': ['b_lto=false', 'optimization=1'] + as_one_file},
    )
  endforeach
  volley_testing_dep = declare_dependency(
    link_with: static_library(
      'volley-testing',
      sources['tables'],
      build_by_default: false,
      c_args: library_args + ['-DVOLLEY_WITH_EMULATED'],
      link_whole: parts + emulated_parts,
      kwargs: whole_options,
    ),
    include_directories: public_include,
    dependencies: libm,
  )
endif
