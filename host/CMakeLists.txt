include(embed.cmake)
include(sources.cmake)

# Makes the folder NAME the library amazons_NAME.
function(amazons_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE")
  amazons_find_sources(sources ${name})
  add_library(amazons_${name} STATIC ${sources})
  target_link_libraries(amazons_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

# Optimising doubles the time of this build, and the host's tests mostly wait.
if(AMAZONS_SANITIZE STREQUAL "address,undefined")
  add_compile_options(-O0)
endif()

amazons_library(core
  USES Amazons::sdk fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Boost::headers amazons_os)
target_include_directories(amazons_core PUBLIC .)

amazons_library(os USES amazons_core Threads::Threads PRIVATE Boost::headers)
if(WIN32)
  target_compile_definitions(amazons_os PRIVATE WIN32_LEAN_AND_MEAN)
  target_link_libraries(amazons_os PRIVATE ntdll ws2_32)
else()
  target_link_libraries(amazons_os PRIVATE Boost::locale)
  # On its own, so that the adapter does not load ICU.
  set_source_files_properties(os/linux/decoding.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

amazons_library(command_line USES amazons_os PRIVATE CLI11::CLI11)
target_compile_definitions(amazons_command_line PRIVATE AMAZONS_VERSION="${PROJECT_VERSION}")
# It runs once, and optimising CLI11 takes longer than building any other file.
target_compile_options(amazons_command_line PRIVATE -O0)

amazons_library(players
  USES amazons_os
  PRIVATE Boost::headers tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
target_compile_definitions(amazons_players PRIVATE
  BOOST_DLL_USE_STD_FS AMAZONS_PLUGINS_FROM_BIN="../${AMAZONS_PLUGIN_FOLDER}")

amazons_library(runner USES amazons_players)
amazons_library(report USES amazons_runner)

amazons_library(server USES amazons_report PRIVATE amazons_httplib)
# Its macros, and those of windows.h, must not reach the others.
set_source_files_properties(server/http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

include(ui/files.cmake)
amazons_embed(amazons_report report_page_files "${CMAKE_CURRENT_SOURCE_DIR}/ui" ${report_files})
amazons_embed(amazons_server page_files "${CMAKE_CURRENT_SOURCE_DIR}/ui" ${server_files})

amazons_find_sources(commands commands)
add_executable(amazons-host ${commands})
target_link_libraries(amazons-host PRIVATE amazons_command_line amazons_server)
install(TARGETS amazons-host RUNTIME DESTINATION bin)

# `new` copies these into a bot's folder.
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
