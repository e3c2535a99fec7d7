# The adapter shares this, so that CLI11 is compiled once.
amazons_library(command_line
  SOURCES command_line.cpp
  USES amazons_process
  PRIVATE CLI11::CLI11)
target_compile_definitions(amazons_command_line PRIVATE AMAZONS_VERSION="${PROJECT_VERSION}")
# It runs once, and optimising CLI11 takes longer than building any other file.
target_compile_options(amazons_command_line PRIVATE -O0)

add_executable(amazons-host
  main.cpp conduct.cpp run_flags.cpp
  analyse.cpp bench.cpp check.cpp convert.cpp engine.cpp list.cpp match.cpp new.cpp perft.cpp
  report.cpp resume.cpp serve.cpp solve.cpp tournament.cpp)
target_link_libraries(amazons-host PRIVATE amazons_command_line amazons_web Boost::locale)

set(sdk_files
  abi.hpp bot.hpp fen.hpp legality.hpp notation.hpp plugin.h position.hpp random.hpp territory.hpp)
list(TRANSFORM sdk_files PREPEND include/amazons/)
list(APPEND sdk_files
  templates/c/bot.c templates/c/bot.toml
  templates/cpp/bot.cpp templates/cpp/bot.toml
  templates/java/Amazons.java templates/java/Bot.java templates/java/bot.toml
  templates/python/amazons.py templates/python/bot.py templates/python/bot.toml)
amazons_embed(amazons-host sdk_files "${PROJECT_SOURCE_DIR}/sdk" ${sdk_files})

install(TARGETS amazons-host RUNTIME DESTINATION bin)
