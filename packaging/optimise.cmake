# Chooses how far the target volley is optimised, and sets for_size for the reference.
# src/meson.build gives the reasons.
# One build may hold several configurations, so generator expressions make each choice.

# The parent's flags in the configuration at hand. A property keeps their commas out of the syntax.
get_directory_property(parent_flags COMPILE_OPTIONS)
foreach(configuration ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
  string(TOUPPER "CMAKE_C_FLAGS_${configuration}" variable)
  if("${${variable}}" MATCHES "fsanitize=")
    list(APPEND parent_flags "$<$<CONFIG:${configuration}>:fsanitize=>")
  endif()
endforeach()
set_property(TARGET volley PROPERTY VOLLEY_PARENT_FLAGS "${CMAKE_C_FLAGS}" "${parent_flags}")
set(parent_flags "$<GENEX_EVAL:$<TARGET_PROPERTY:volley,VOLLEY_PARENT_FLAGS>>")
set(sanitized "$<BOOL:$<FILTER:${parent_flags},INCLUDE,fsanitize=>>")
set(unoptimised "$<AND:$<NOT:${sanitized}>,$<OR:$<CONFIG:Debug>,$<CONFIG:>>>")

target_compile_definitions(volley PRIVATE "$<${sanitized}:VOLLEY_COMPACT>")
set(for_size "")
if(NOT VOLLEY_OPTIMISE)
  return()
endif()

set(full_optimisation "-O3 -g0")
if(MSVC)
  set(full_optimisation /O2)
  # Run-time checks cannot be combined with optimisation. CMake 4 keeps them in a property.
  set_property(TARGET volley PROPERTY MSVC_RUNTIME_CHECKS "")
  foreach(variable CMAKE_C_FLAGS CMAKE_C_FLAGS_DEBUG)
    string(REGEX REPLACE "(^| )[-/](RTC[1csu]+|Od|Ob0)" "" ${variable} "${${variable}}")
  endforeach()
else()
  set(for_size "$<$<NOT:${sanitized}>:-O2>")
endif()
# With SHELL:, CMake does not drop these as duplicates of a parent's options.
target_compile_options(volley PRIVATE
  "$<${sanitized}:SHELL:-O1>" "$<${unoptimised}:SHELL:${full_optimisation}>")
