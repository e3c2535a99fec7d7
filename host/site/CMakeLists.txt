# The site's two programs, which host/packaging/site builds with Emscripten.
include(../sources.cmake)

function(amazons_site_program name)
  add_executable(${name} ${name}.cpp ${ARGN})
  target_link_libraries(${name} PRIVATE amazons_portable embind)
  # Emscripten's last optimiser is left out, since conda-forge's is too old for it.
  target_link_options(${name} PRIVATE -O1 --strip-all -sASSERTIONS=0 -sEXPORT_ES6 -sENVIRONMENT=worker
    -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
endfunction()

amazons_find_sources(sources ../core)
add_library(amazons_portable STATIC ${sources}
  ../os/clock.cpp ../os/console.cpp ../os/files.cpp ../os/folders.cpp ../os/interrupt.cpp
  ../os/system.cpp ../os/linux/locked_file.cpp ../os/linux/system.cpp
  ../os/web/alarm.cpp ../os/web/console.cpp ../os/web/decoding.cpp)
target_include_directories(amazons_portable PUBLIC ..)
target_link_libraries(amazons_portable
  PUBLIC Amazons::sdk fmt::fmt nlohmann_json::nlohmann_json PRIVATE Boost::headers Eigen3::Eigen)
target_compile_definitions(amazons_portable PRIVATE BOOST_NO_CXX98_FUNCTION_BASE) # For Boost 1.74.
# The first visit waits for these, and they do little work.
target_compile_options(amazons_portable PUBLIC -Os)

amazons_find_sources(server ../server)
list(FILTER server EXCLUDE REGEX "/(processes|runs)/|/(http_server|keys|link_routes)\\.cpp")
amazons_site_program(board worker_bot.cpp ${server})
target_link_options(board PRIVATE -sEXPORTED_RUNTIME_METHODS=FS)

amazons_site_program(engine ../players/player.cpp ../players/plugin/plugin_player.cpp
  ../players/plugin/plugin_turn.cpp ../players/stdio/uci_loop.cpp)
foreach(name random greedy mcts otrera)
  add_library(${name} STATIC ../../plugins/${name}/${name}.cpp)
  target_compile_definitions(${name} PRIVATE amazons_plugin_entry=${name}_entry)
  target_link_libraries(${name} PRIVATE Amazons::sdk)
  target_link_libraries(engine PRIVATE ${name})
endforeach()
add_subdirectory(../../plugins/otrera otrera)
target_compile_options(otrera_search PRIVATE -O3)
