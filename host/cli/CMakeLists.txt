add_executable(amazons-host
  main.cpp conduct.cpp run_flags.cpp
  analyse.cpp bench.cpp check.cpp convert.cpp engine.cpp list.cpp match.cpp new.cpp perft.cpp
  report.cpp resume.cpp serve.cpp solve.cpp tournament.cpp)
target_link_libraries(amazons-host PRIVATE amazons_command_line amazons_web)

set(sdk_files
  abi.hpp bot.hpp fen.hpp legality.hpp notation.hpp plugin.h position.hpp random.hpp territory.hpp)
list(TRANSFORM sdk_files PREPEND include/amazons/)
list(APPEND sdk_files
  templates/c/bot.c templates/c/bot.toml
  templates/cpp/CMakeLists.txt templates/cpp/bot.cpp templates/cpp/bot.toml
  templates/java/Amazons.java templates/java/Bot.java templates/java/bot.toml
  templates/python/amazons.py templates/python/bot.py templates/python/bot.toml)
if(WIN32)
  list(APPEND sdk_files
    templates/windows/c/bot.toml templates/windows/cpp/bot.toml templates/windows/python/bot.toml)
endif()
amazons_embed(amazons-host sdk_files "${PROJECT_SOURCE_DIR}/sdk" ${sdk_files})

install(TARGETS amazons-host RUNTIME DESTINATION bin)
