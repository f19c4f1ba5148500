# The tracker against the stateless calls, and rows in spatial order.

tracker_stories = declare_dependency(
  link_with: static_library(
    'tracker-stories',
    ['audit.c', 'story.c'],
    dependencies: volley_dep.partial_dependency(includes: true),
  ),
  dependencies: every_call,
)

tracker_tests = executable(
  'volley-tracker',
  ['test_agreement.c', 'test_identity.c', 'test_memory.c', 'test_order.c'],
  dependencies: [tracker_stories, criterion],
)
test('tracker', tracker_tests, suite: 'tracker', timeout: 600)

tracker_threads = executable(
  'volley-tracker-threads',
  'threads.c',
  dependencies: [tracker_stories, posix_threads],
)
test('tracker-threads', tracker_threads, suite: 'tracker', timeout: 600)
