find_package(doctest REQUIRED)

# Each is a file SUITE_test.cpp, and the test unit.SUITE.
set(suites
  sdk/abi sdk/notation sdk/random sdk/rules sdk/territory
  core/base core/knockout core/plan core/protocol core/ratings core/record_formats core/records
  core/referee core/review core/schedule core/standings core/swiss
  host/os host/players
  plugins/endgame plugins/kernels plugins/nets plugins/tree)

list(TRANSFORM suites APPEND _test.cpp OUTPUT_VARIABLE sources)
add_executable(unit-tests main.cpp ${sources})
target_include_directories(unit-tests PRIVATE .)
target_compile_definitions(unit-tests PRIVATE RELEASED_FOLDER="${PROJECT_SOURCE_DIR}/tests/released")
target_link_libraries(unit-tests PRIVATE
  amazons_runner otrera_search otrera_training doctest::doctest)

# Compiling these tests takes far longer than running them.
target_compile_definitions(unit-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_options(unit-tests PRIVATE -Og)
set_target_properties(unit-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^plugins" group ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP tests${group})
endforeach()
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

foreach(suite IN LISTS suites)
  cmake_path(GET suite FILENAME name)
  add_test(NAME unit.${name} COMMAND unit-tests "--source-file=*/${name}_test.cpp")
  set_tests_properties(unit.${name} PROPERTIES
    LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 600)
endforeach()

# Users' compilers see plugin.h alone, and may be strict.
set(header "${PROJECT_SOURCE_DIR}/sdk/include/amazons/plugin.h")
set(strict -fsyntax-only -pedantic -Wall -Wextra -Werror)
add_test(NAME unit.plugin_h_c99 COMMAND "${CMAKE_C_COMPILER}" -x c -std=c99 ${strict} "${header}")
add_test(NAME unit.plugin_h_cpp
  COMMAND "${CMAKE_CXX_COMPILER}" -x c++ -std=c++11 ${strict} "${header}")
set_tests_properties(unit.plugin_h_c99 unit.plugin_h_cpp PROPERTIES LABELS unit)
