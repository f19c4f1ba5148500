# Finds or fetches SIMDe, and sets simde_include to a folder that holds it.

# SIMDe is only headers, so the host's copy serves a cross build too.
find_path(VOLLEY_SIMDE_DIR simde/x86/sse2.h
  PATHS /usr/include /usr/local/include /opt/homebrew/include
  CMAKE_FIND_ROOT_PATH_BOTH
  DOC "The folder that holds simde/")

if(VOLLEY_SIMDE_DIR)
  if(NOT EXISTS "${VOLLEY_SIMDE_DIR}/simde/x86/sse2.h")
    message(FATAL_ERROR "VOLLEY_SIMDE_DIR must name the folder that holds simde/, not ${VOLLEY_SIMDE_DIR}")
  endif()
  # A copy keeps the headers beside it, which may be another system's, out of the search path.
  set(simde_include "${PROJECT_BINARY_DIR}/simde-include")
  file(COPY "${VOLLEY_SIMDE_DIR}/simde/" DESTINATION "${simde_include}/simde" NO_SOURCE_PERMISSIONS)
else()
  foreach(key url hash)
    file(STRINGS subprojects/simde.wrap simde_${key} REGEX "^source_${key} = ")
    string(REGEX REPLACE "^source_${key} = " "" simde_${key} "${simde_${key}}")
  endforeach()
  message(STATUS "Fetching SIMDe. To avoid this, install libsimde-dev or set VOLLEY_SIMDE_DIR.")
  include(FetchContent)
  FetchContent_Declare(volley_simde URL "${simde_url}" URL_HASH SHA256=${simde_hash})
  FetchContent_MakeAvailable(volley_simde)
  set(simde_include "${volley_simde_SOURCE_DIR}")
endif()
