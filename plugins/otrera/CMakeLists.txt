include(../../host/sources.cmake)

foreach(name weights crowded_weights level_weights)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.bin)
  file(READ ${name}.bin hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" ${name} "${hex}")
endforeach()
configure_file(evaluation/embedded_weights.cpp.in embedded_weights.cpp @ONLY)

# The whole engine is one library, so that a unity build parses the standard headers only once.
set(sources "${CMAKE_CURRENT_BINARY_DIR}/embedded_weights.cpp")
foreach(folder endgame evaluation kernels search)
  amazons_find_sources(found ${folder})
  list(APPEND sources ${found})
endforeach()
add_library(otrera_search STATIC ${sources})
target_include_directories(otrera_search PUBLIC .)
target_link_libraries(otrera_search PUBLIC Amazons::sdk Threads::Threads PRIVATE hwy::hwy)
target_compile_options(otrera_search PUBLIC -fno-math-errno)
set_source_files_properties(kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MINGW)
  # GCC spills AVX vectors to a stack that Windows aligns for SSE only.
  target_compile_options(otrera_search PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
if(AMAZONS_SANITIZE)
  # A sanitizer's check at each of the kernels' unrolled loads would take minutes to compile.
  set_source_files_properties(kernels/kernels.cpp PROPERTIES COMPILE_DEFINITIONS OTRERA_NO_UNROLLING)
endif()

amazons_find_sources(sources training)
list(FILTER sources EXCLUDE REGEX "/train\\.cpp$")
add_library(otrera_training STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(otrera_training PUBLIC otrera_search PRIVATE hwy::hwy)
if(NOT AMAZONS_SANITIZE)
  target_compile_options(otrera_training PRIVATE -O3)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # Highway's NEON is compiled with this extension, though the learner uses none of it.
  target_compile_options(otrera_training PRIVATE -march=armv8-a+crypto)
elseif(NOT CMAKE_CROSSCOMPILING)
  target_compile_options(otrera_training PRIVATE -march=native)
endif()

add_executable(otrera-train EXCLUDE_FROM_ALL training/train.cpp)
target_link_libraries(otrera-train PRIVATE otrera_training)

set_target_properties(otrera_search PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(otrera PRIVATE otrera_search)
