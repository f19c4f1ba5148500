# Builds the library alone, as volley::volley, for FetchContent and add_subdirectory. meson is the
# project's own build, and the stage "drift" holds the flags here to those of src/meson.build.
cmake_minimum_required(VERSION 3.19...3.25)

file(STRINGS meson.build version REGEX "^ *version:" LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(volley VERSION ${version} LANGUAGES C)

option(VOLLEY_OPTIMISE "Optimise volley even in a debug build" ON)
set(VOLLEY_BACKENDS "avx512;avx2;sse;neon" CACHE STRING
  "The vector backends to build, where the CPU family has them")
option(VOLLEY_INSTALL "Install volley and its CMake package with the rest of the build" OFF)

file(GLOB subject_headers include/volley/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  meson.build src/sources.txt include/volley.h ${subject_headers})
include(packaging/simde.cmake)
include(packaging/flags.cmake)

if(BUILD_SHARED_LIBS AND NOT EMSCRIPTEN)
  add_library(volley SHARED)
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
  add_library(volley STATIC)
  add_library(volley::static ALIAS volley)
endif()
add_library(volley::volley ALIAS volley)

set_target_properties(volley PROPERTIES
  C_STANDARD 11
  C_STANDARD_REQUIRED ON
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden
  DEFINE_SYMBOL ""
  POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD OFF)
target_include_directories(volley BEFORE PRIVATE include src)
target_include_directories(volley SYSTEM PRIVATE "${simde_include}")
target_include_directories(volley INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
if(UNIX)
  target_link_libraries(volley PRIVATE m)
endif()
include(packaging/optimise.cmake)

# Compiles the sources of some parts of sources.txt over the lanes.h in src/FOLDER, with more flags.
# They are included by units with names of their own, since one source has several sets of flags and
# Xcode confuses objects that share a name. A backend has a unit for each subject, as under meson.
# A unity build has one unit for them all.
function(volley_compile name folder parts)
  file(STRINGS src/sources.txt sources REGEX "^[^# ]+ [^#]*(${parts})")
  list(TRANSFORM sources REPLACE " .*" "")
  set(groups "")
  foreach(source IN LISTS sources)
    set(group all)
    if(NOT CMAKE_UNITY_BUILD AND name STREQUAL folder)
      string(REGEX MATCH "^(index/queries|[a-z]+)" group ${source})
    elseif(NOT CMAKE_UNITY_BUILD)
      string(REGEX REPLACE "\\.c$" "" group ${source})
    endif()
    string(REPLACE / - group ${group})
    list(APPEND groups ${group})
    string(APPEND includes_of_${group} "#include \"${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES groups)
  foreach(group IN LISTS groups)
    set(unit "${PROJECT_BINARY_DIR}/units/${name}-${group}.c")
    file(CONFIGURE OUTPUT "${unit}" CONTENT "${includes_of_${group}}")
    target_sources(volley PRIVATE "${unit}")
    # A source's options follow all that a parent gives, and CMake does not drop them as duplicates.
    set_property(SOURCE "${unit}" PROPERTY COMPILE_OPTIONS ${library_flags} ${ARGN})
    set_property(SOURCE "${unit}" PROPERTY INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src/${folder}")
  endforeach()
endfunction()

foreach(backend IN LISTS vector_backends)
  set(parts "vector|narrow")
  if(backend STREQUAL "avx512")
    set(parts vector)
  endif()
  volley_compile(${backend} ${backend} ${parts} -DBACKEND=${backend} ${${backend}_flags})
endforeach()
volley_compile(scalar scalar scalar -DBACKEND=scalar -DVOLLEY_COMPACT ${for_size})
volley_compile(common scalar common -DBACKEND=scalar ${common_flags} "-DVOLLEY_VERSION_TEXT=\"${PROJECT_VERSION}\"")
volley_compile(tables scalar tables)

if(VOLLEY_INSTALL)
  include(packaging/install.cmake)
endif()
