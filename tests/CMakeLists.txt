add_subdirectory(unit)
add_subdirectory(web)
add_subdirectory(end_to_end)
add_subdirectory(python)
add_subdirectory(benchmarks)
if(AMAZONS_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_subdirectory(fuzz)
endif()

# One test runs the trainer.
set_target_properties(otrera-train PROPERTIES EXCLUDE_FROM_ALL OFF)
