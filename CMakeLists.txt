cmake_minimum_required(VERSION 3.21)
project(Amazons VERSION 2.0.0 LANGUAGES NONE
        DESCRIPTION "Play, test and rank Game of the Amazons bots")

option(AMAZONS_BUILD_HOST "Build the programs and plugins, not only the SDK" ${PROJECT_IS_TOP_LEVEL})
add_subdirectory(sdk)
if(NOT AMAZONS_BUILD_HOST)
  return()
endif()
enable_language(C CXX) # Not sooner: it would break a project in C that fetches the SDK.

option(AMAZONS_BUILD_TESTS "Build the tests" OFF)
option(CMAKE_UNITY_BUILD "Compile a library's files together, for a shorter first build"
       ${PROJECT_IS_TOP_LEVEL})
set(AMAZONS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2) # Debug information would make the first build a third longer.
endif()
if(AMAZONS_BUILD_TESTS)
  add_compile_options(-Wall -Wextra) # They are for those who change the code, and slow the build.
endif()
if(AMAZONS_SANITIZE)
  add_compile_options(-fsanitize=${AMAZONS_SANITIZE} -fno-sanitize-recover=all -Og -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${AMAZONS_SANITIZE})
endif()
if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX)
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(-static -Wl,--stack,8388608) # The stack that a plugin has on Linux.
endif()

# The build folder has the shape of an installed tree, so the host finds its parts alike in both.
set(AMAZONS_PLUGIN_FOLDER lib/amazons/plugins)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # For libraries outside the system's folders.

include(host/dependencies.cmake)
if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128 -fexperimental-library -Wno-pass-failed)
  add_link_options(-fwasm-exceptions)
  add_subdirectory(host/site)
  return()
endif()
include(host/shared_headers.cmake)
add_subdirectory(host)
add_subdirectory(adapters)
add_subdirectory(plugins)
add_subdirectory(host/packaging)

if(AMAZONS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
