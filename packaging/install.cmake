# Installs the library, its headers and a CMake package, to which a parent's own export can refer.

include(GNUInstallDirs)
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/volley")

install(TARGETS volley EXPORT volley INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/ TYPE INCLUDE)
if(TARGET volley::static)
  # An alias cannot be exported.
  add_library(volley-static INTERFACE)
  target_link_libraries(volley-static INTERFACE volley)
  set_target_properties(volley-static PROPERTIES EXPORT_NAME static)
  install(TARGETS volley-static EXPORT volley)
endif()
install(EXPORT volley NAMESPACE volley:: FILE volley-targets.cmake DESTINATION "${package}")
file(CONFIGURE OUTPUT volley-config.cmake
  CONTENT [[include("${CMAKE_CURRENT_LIST_DIR}/volley-targets.cmake")]] @ONLY)

set(major ${PROJECT_VERSION_MAJOR})
set(pointer_size ${CMAKE_SIZEOF_VOID_P})
configure_file(packaging/volley-config-version.cmake.in volley-config-version.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/volley-config.cmake"
  "${PROJECT_BINARY_DIR}/volley-config-version.cmake" DESTINATION "${package}")
