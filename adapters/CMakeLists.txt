# What is said to foreign bots and by them, apart from the processes, so that it can be fuzzed.
add_library(amazons_exchanges STATIC botzone/interaction.cpp legacy/exchange.cpp)
target_include_directories(amazons_exchanges PUBLIC .)
target_link_libraries(amazons_exchanges PUBLIC amazons_core)

add_executable(amazons-adapter
  main.cpp botzone/botzone_player.cpp legacy/legacy_player.cpp legacy/play_one_move.cpp)
target_link_libraries(amazons-adapter PRIVATE amazons_command_line amazons_exchanges amazons_players)
add_dependencies(amazons-host amazons-adapter)

install(TARGETS amazons-adapter RUNTIME DESTINATION bin)
