# All but the search, which the trainer does not need and which needs weights.
add_library(otrera_knowledge STATIC
  endgame/bounds.cpp endgame/filler.cpp endgame/grid.cpp endgame/move_ordering.cpp
  endgame/transposition_table.cpp endgame/small_board.cpp endgame/solver.cpp endgame/separated.cpp
  evaluation/evaluator.cpp evaluation/graph.cpp evaluation/policy_net.cpp evaluation/value_net.cpp
  evaluation/weights.cpp
  kernels/bitboards.cpp kernels/kernels.cpp)
target_include_directories(otrera_knowledge PUBLIC .)
target_link_libraries(otrera_knowledge PUBLIC Amazons::sdk Threads::Threads PRIVATE hwy::hwy)
target_compile_options(otrera_knowledge PUBLIC -fno-math-errno)
set_source_files_properties(kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MINGW)
  # GCC spills AVX vectors to a stack that Windows aligns for SSE only.
  target_compile_options(otrera_knowledge PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
if(AMAZONS_SANITIZE)
  # A check at each of their unrolled loads takes minutes to compile.
  set_source_files_properties(kernels/kernels.cpp PROPERTIES COMPILE_DEFINITIONS OTRERA_NO_UNROLLING)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS weights.bin)
file(READ weights.bin hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" WEIGHTS "${hex}")
configure_file(evaluation/embedded_weights.cpp.in embedded_weights.cpp @ONLY)

add_library(otrera_search STATIC
  search/time_manager.cpp search/engine.cpp search/pv_lines.cpp search/search.cpp search/tree.cpp
  search/search_worker.cpp "${CMAKE_CURRENT_BINARY_DIR}/embedded_weights.cpp")
target_link_libraries(otrera_search PUBLIC otrera_knowledge)

add_library(otrera_training STATIC EXCLUDE_FROM_ALL
  training/policy_trainer.cpp training/self_play.cpp training/value_trainer.cpp)
target_link_libraries(otrera_training PUBLIC otrera_knowledge)
if(NOT AMAZONS_SANITIZE)
  target_compile_options(otrera_training PRIVATE -O3)
endif()

add_executable(otrera-train EXCLUDE_FROM_ALL training/train.cpp)
target_link_libraries(otrera-train PRIVATE otrera_training)

set_target_properties(otrera_knowledge otrera_search PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(otrera PRIVATE otrera_search)
