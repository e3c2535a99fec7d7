# amazons_share_headers(NAME TARGETS … HEADERS … USES …) parses those headers once for all the
# targets, which shortens the first build. Only GCC can share them between levels of optimisation.
# A build with tests goes without, since clang-tidy cannot read them, and they hide missing includes.
function(amazons_share_headers name)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR WIN32 OR AMAZONS_BUILD_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TARGETS;HEADERS;USES")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  target_link_libraries(${name} PRIVATE ${arg_USES})
  target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
  foreach(target IN LISTS arg_TARGETS)
    target_precompile_headers(${target} REUSE_FROM ${name})
  endforeach()
endfunction()
