# libFuzzer comes with Clang. One program holds all targets, since each would take seconds to link.
add_executable(fuzz gradebooks.cpp hand_ins.cpp main.cpp players.cpp proofs.cpp records.cpp
  server.cpp weights.cpp)
target_link_libraries(fuzz PRIVATE amazons_commands otrera_training tomlplusplus::tomlplusplus)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
