amazons_library(players
  SOURCES allowance.cpp bot_file.cpp build.cpp catalog.cpp entrant.cpp folder_copy.cpp
          library_header.cpp plugin_player.cpp plugin_turn.cpp private_copy.cpp program.cpp
          serve_loop.cpp spec.cpp stdio_player.cpp
  USES amazons_process amazons_protocol
  PRIVATE Boost::headers tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
target_compile_definitions(amazons_players PRIVATE
  BOOST_DLL_USE_STD_FS AMAZONS_PLUGINS_FROM_BIN="../${AMAZONS_PLUGIN_FOLDER}")
