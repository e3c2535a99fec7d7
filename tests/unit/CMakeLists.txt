find_package(doctest REQUIRED)

# Compiling these tests takes far longer than running them.
add_library(unit_main OBJECT main.cpp)
target_include_directories(unit_main PUBLIC .)
target_link_libraries(unit_main PUBLIC doctest::doctest)
target_compile_definitions(unit_main PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS RELEASED_FOLDER="${PROJECT_SOURCE_DIR}/tests/released")
target_compile_options(unit_main PRIVATE -O0)

# Makes the program NAME-tests from these folders. Each file SUITE_test.cpp is the test unit.SUITE.
function(unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES")
  add_executable(${name}-tests)
  target_link_libraries(${name}-tests PRIVATE unit_main ${arg_USES})
  target_compile_options(${name}-tests PRIVATE -Og)
  foreach(folder IN LISTS arg_FOLDERS)
    amazons_find_sources(sources ${folder})
    target_sources(${name}-tests PRIVATE ${sources})
    foreach(source IN LISTS sources)
      string(REGEX REPLACE ".*/(.*)_test\\.cpp" "\\1" suite "${source}")
      add_test(NAME unit.${suite} COMMAND ${name}-tests "--source-file=*/${suite}_test.cpp")
      set_tests_properties(unit.${suite} PROPERTIES
        LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 600
        ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache/${suite}")
    endforeach()
  endforeach()
endfunction()

# The core's tests link nothing else, which shows that it needs nothing else.
unit_tests(core FOLDERS sdk core USES amazons_core)
unit_tests(host FOLDERS host bots USES amazons_commands tomlplusplus::tomlplusplus)
unit_tests(plugin FOLDERS plugins USES otrera_search otrera_training amazons_core)

# Users' compilers see plugin.h alone, and may be strict.
set(header "${PROJECT_SOURCE_DIR}/sdk/include/amazons/plugin.h")
set(strict -fsyntax-only -pedantic -Wall -Wextra -Werror)
add_test(NAME unit.plugin_h_c99 COMMAND "${CMAKE_C_COMPILER}" -x c -std=c99 ${strict} "${header}")
add_test(NAME unit.plugin_h_cpp
  COMMAND "${CMAKE_CXX_COMPILER}" -x c++ -std=c++11 ${strict} "${header}")
set_tests_properties(unit.plugin_h_c99 unit.plugin_h_cpp PROPERTIES LABELS unit)
