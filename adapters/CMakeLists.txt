add_executable(amazons-adapter
  main.cpp legacy/exchange.cpp legacy/legacy_player.cpp legacy/play_one_move.cpp)
target_include_directories(amazons-adapter PRIVATE .)
target_link_libraries(amazons-adapter PRIVATE amazons_command_line amazons_referee)
add_dependencies(amazons-host amazons-adapter)

install(TARGETS amazons-adapter RUNTIME DESTINATION bin)
