# The test suite: one folder for each subject.

criterion = dependency('criterion', required: wanted['tests'])

# The conformance program is plain C, for the targets on which Criterion does not run.
subdir('geometry')

if not criterion.found()
  subdir_done()
endif

foreach folder : ['robustness', 'tracker', 'fuzz', 'compatibility', 'scene', 'harness', 'examples', 'docs', 'bindings']
  subdir(folder)
endforeach
