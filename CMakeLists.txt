# Builds the library alone, as volley::volley, for FetchContent and add_subdirectory. meson is the
# project's own build, and the stage "drift" holds the flags here to those of src/meson.build.
cmake_minimum_required(VERSION 3.19...3.25)

file(STRINGS meson.build version REGEX "^ *version:" LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(volley VERSION ${version} LANGUAGES C)

option(VOLLEY_OPTIMISE "Optimise volley even in a debug build" ON)

file(GLOB subject_headers include/volley/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  meson.build src/sources.txt include/volley.h ${subject_headers})
include(packaging/simde.cmake)
include(packaging/flags.cmake)

foreach(part common narrow scalar tables vector)
  file(STRINGS src/sources.txt ${part}_sources REGEX "^[^# ]+ [^#]*${part}")
  list(TRANSFORM ${part}_sources REPLACE " .*" "")
  list(TRANSFORM ${part}_sources PREPEND src/)
endforeach()

# Compiles a target's sources over the lanes.h in src/FOLDER.
function(volley_compile target folder)
  target_include_directories(${target} BEFORE PRIVATE include src src/${folder})
  target_include_directories(${target} SYSTEM PRIVATE "${simde_include}")
  target_compile_options(${target} PRIVATE ${library_flags} ${ARGN})
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11
    C_STANDARD_REQUIRED ON
    C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
endfunction()

function(volley_add_part name folder sources)
  add_library(volley-${name} OBJECT ${${sources}})
  volley_compile(volley-${name} ${folder} -DBACKEND=${folder} ${ARGN})
  target_sources(volley PRIVATE $<TARGET_OBJECTS:volley-${name}>)
endfunction()

if(BUILD_SHARED_LIBS AND NOT EMSCRIPTEN)
  add_library(volley SHARED ${tables_sources})
  # Until 1.0, each minor version may change the binary interface.
  string(REGEX MATCH "^(0\\.)?[0-9]+" soversion ${PROJECT_VERSION})
  set_target_properties(volley PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${soversion})
  if(WIN32)
    set_target_properties(volley PROPERTIES RUNTIME_OUTPUT_NAME volley-${soversion})
    set(calls "")
    foreach(header IN LISTS subject_headers)
      file(STRINGS "${header}" declarations REGEX "^VOLLEY_API ")
      string(APPEND calls "${declarations}")
    endforeach()
    string(REGEX MATCHALL "volley_[a-z0-9_]+\\(" calls "${calls}")
    string(REGEX REPLACE "\\(;?" "\n" calls "${calls}")
    configure_file(packaging/volley.def.in volley.def @ONLY)
    target_sources(volley PRIVATE "${PROJECT_BINARY_DIR}/volley.def")
  endif()
else()
  add_library(volley STATIC ${tables_sources})
  add_library(volley::static ALIAS volley)
endif()
add_library(volley::volley ALIAS volley)

volley_compile(volley scalar)
target_include_directories(volley INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
if(UNIX)
  target_link_libraries(volley PRIVATE m)
endif()

foreach(backend IN LISTS vector_backends)
  set(own_sources ${vector_sources})
  if(NOT backend STREQUAL avx512)
    list(APPEND own_sources ${narrow_sources})
  endif()
  volley_add_part(${backend} ${backend} own_sources ${${backend}_flags})
endforeach()
volley_add_part(scalar scalar scalar_sources -DVOLLEY_COMPACT)
volley_add_part(common scalar common_sources)
target_compile_definitions(volley-common PRIVATE VOLLEY_VERSION_TEXT="${PROJECT_VERSION}")
