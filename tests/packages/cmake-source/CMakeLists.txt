# A user's CMake project that builds volley from source: with FETCH by the manual's recipe, or else
# from the folder VOLLEY_FOLDER. The checks put user.c, game.c and fetch.cmake beside this file.
cmake_minimum_required(VERSION 3.19)
project(user C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Flags for the whole project, given in the two ways that follow CMAKE_C_FLAGS.
add_compile_options(${OPTIONS})
if(LINKED_OPTIONS)
  add_library(options INTERFACE)
  target_compile_options(options INTERFACE ${LINKED_OPTIONS})
  link_libraries(options)
endif()

if(FETCH)
  include(fetch.cmake)
elseif(VOLLEY_FOLDER)
  add_subdirectory("${VOLLEY_FOLDER}" volley)
else()
  # The control: the flags that user.c gets when volley is absent.
  add_library(volley::volley INTERFACE IMPORTED)
endif()

add_executable(user user.c)
set_target_properties(user PROPERTIES UNITY_BUILD OFF)
target_link_libraries(user PRIVATE volley::volley)

if(VOLLEY_INSTALL)
  add_library(engine STATIC user.c)
  target_link_libraries(engine PRIVATE volley::volley)
  install(TARGETS engine EXPORT engine)
  install(EXPORT engine DESTINATION lib/cmake/engine)
endif()

if(TARGET volley)
  # CMake before 4.0 only keeps this property, so the checks read it here.
  get_property(runtime_checks TARGET volley PROPERTY MSVC_RUNTIME_CHECKS SET)
  message(STATUS "volley sets its run-time checks: ${runtime_checks}")
endif()

if(CONFORMANCE_OBJECTS)
  add_executable(conformance ${CONFORMANCE_OBJECTS})
  set_target_properties(conformance PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(conformance PRIVATE ${CONFORMANCE_ARCHIVE} volley::volley m)
endif()
