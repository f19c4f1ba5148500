# A user's CMake project. The package check copies user.c and user.cpp beside this file.
cmake_minimum_required(VERSION 3.21)
project(user C CXX)

foreach(version 99 0...0.0.9 0...<0.1 98...99)
  find_package(volley ${version} QUIET)
  if(volley_FOUND)
    message(FATAL_ERROR "volley ${volley_VERSION} passed for version ${version}")
  endif()
endforeach()
find_package(volley 0.1...<99 REQUIRED)
find_package(volley 0.1 REQUIRED)
find_package(volley REQUIRED)

add_executable(from-c user.c)
target_link_libraries(from-c PRIVATE volley::volley)
add_executable(from-cpp user.cpp)
target_link_libraries(from-cpp PRIVATE volley::volley)
if(TARGET volley::static)
  add_executable(from-archive user.c)
  target_link_libraries(from-archive PRIVATE volley::static)
endif()

# A game that ships the library beside itself.
get_target_property(type volley::volley TYPE)
if(type STREQUAL "SHARED_LIBRARY")
  set_target_properties(from-c PROPERTIES INSTALL_RPATH $ORIGIN)
  install(IMPORTED_RUNTIME_ARTIFACTS volley::volley DESTINATION .)
endif()
install(TARGETS from-c DESTINATION .)

# A parent's exported archive, which holds the program and needs volley.
include("${CMAKE_PREFIX_PATH}/lib/cmake/engine/engine.cmake" OPTIONAL)
if(TARGET engine)
  file(TOUCH "${PROJECT_BINARY_DIR}/empty.c")
  add_executable(from-engine "${PROJECT_BINARY_DIR}/empty.c")
  target_link_libraries(from-engine PRIVATE engine)
endif()
