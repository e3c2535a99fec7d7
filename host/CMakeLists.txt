include(embed.cmake)
include(sources.cmake)

# Most of a build's time goes on headers and on templates that every file uses. So the folders are
# joined into three libraries, and each library is compiled as one file.
function(amazons_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LEVEL;FOLDERS;USES;PRIVATE")
  add_library(${name} STATIC)
  foreach(folder IN LISTS arg_FOLDERS)
    amazons_find_sources(sources ${folder})
    list(FILTER sources EXCLUDE REGEX "/(main|decoding|archive|sha256)\\.cpp$")
    target_sources(${name} PRIVATE ${sources})
  endforeach()
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  if(NOT CMAKE_BUILD_TYPE AND NOT AMAZONS_SANITIZE)
    target_compile_options(${name} PRIVATE ${arg_LEVEL})
  endif()
endfunction()

# Optimising doubles the time of this build, and the host's tests mostly wait.
if(AMAZONS_SANITIZE STREQUAL "address,undefined")
  add_compile_options(-O0)
endif()

# Only the core works through much data. The rest waits for the system, and is barely optimised.
set(light -Og)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND light -finline-small-functions --param=early-inlining-insns=14)
endif()

amazons_library(amazons_core FOLDERS core LEVEL -O1
  USES Amazons::sdk fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Boost::headers Eigen3::Eigen)
target_include_directories(amazons_core PUBLIC .)
# Eigen is slow to compile, and slow to run unless it is well optimised.
set_source_files_properties(core/ratings/bradley_terry.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

# What amazons-adapter needs too.
amazons_library(amazons_players FOLDERS os command_line bots/spec players ../adapters LEVEL ${light}
  USES amazons_core Threads::Threads
  PRIVATE Boost::headers CLI11::CLI11 ${CMAKE_DL_LIBS}
          $<TARGET_NAME_IF_EXISTS:PkgConfig::seccomp>)
target_include_directories(amazons_players PUBLIC ../adapters)
target_compile_definitions(amazons_players PRIVATE
  AMAZONS_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)

amazons_find_files(lent "/lent/.*\\.(java|js)$" ../adapters)
list(TRANSFORM lent REPLACE "^adapters/" "")
amazons_embed(amazons_players lent_files "${PROJECT_SOURCE_DIR}/adapters" ${lent})

# On their own, since they bring in large libraries, which only amazons-host needs.
amazons_find_sources(decoding os)
list(FILTER decoding INCLUDE REGEX "/(decoding|archive|sha256)\\.cpp$")
add_library(amazons_decoding STATIC ${decoding})
target_link_libraries(amazons_decoding PRIVATE amazons_players Boost::headers
  $<TARGET_NAME_IF_EXISTS:Boost::locale> $<TARGET_NAME_IF_EXISTS:LibArchive::LibArchive>
  $<IF:$<BOOL:${WIN32}>,bcrypt,PkgConfig::nettle>)

amazons_library(amazons_commands LEVEL ${light}
  FOLDERS bots/settings bots/sources bots/resolve bots/store bots/build
          export runner report server commands
  USES amazons_players
  PRIVATE amazons_decoding Boost::headers tomlplusplus::tomlplusplus)
if(NOT WIN32)
  amazons_find_sources(league league)
  target_sources(amazons_commands PRIVATE ${league})
  target_link_libraries(amazons_commands PRIVATE SQLiteCpp)
endif()
target_compile_definitions(amazons_commands PRIVATE
  AMAZONS_PLUGINS_FROM_BIN="../${AMAZONS_PLUGIN_FOLDER}")
if(NOT CMAKE_BUILD_TYPE AND NOT AMAZONS_SANITIZE)
  # This command only computes, and is over three times as slow when barely optimised.
  set_source_files_properties(commands/games/perft.cpp PROPERTIES
    COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endif()

amazons_share_headers(host_headers
  TARGETS amazons_core amazons_players amazons_commands
  HEADERS <algorithm> <amazons/fen.hpp> <amazons/legality.hpp> <amazons/random.hpp> <atomic> <charconv>
          <chrono> <condition_variable> <deque> <filesystem> <fmt/format.h> <fstream> <functional>
          <iomanip> <iostream> <list> <map> <mutex> <nlohmann/json.hpp> <random> <set> <span>
          <sstream> <thread> <unordered_set>
  USES Amazons::sdk fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

if(WIN32)
  target_compile_definitions(amazons_players PRIVATE WIN32_LEAN_AND_MEAN)
  target_link_libraries(amazons_players PRIVATE ntdll ws2_32)
  # The macros of windows.h must not reach the files that are written for every system.
  set_target_properties(amazons_players PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources amazons_players SOURCES)
  foreach(source IN LISTS sources)
    string(REGEX MATCH "/host/os/|/plugin_library" group "${source}")
    string(MAKE_C_IDENTIFIER "group${group}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_link_libraries(amazons_commands PRIVATE mswsock ws2_32)
endif()

# Beast is large, and on Windows brings in the macros of windows.h.
set_source_files_properties(server/http/http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(ui/files.cmake)
amazons_embed(amazons_commands report_page_files "${CMAKE_CURRENT_SOURCE_DIR}/ui" ${report_files})
amazons_embed(amazons_commands page_files "${CMAKE_CURRENT_SOURCE_DIR}/ui" ${server_files})

add_executable(amazons-host commands/main.cpp)
# Of each inline function the linker keeps the first copy, and the core's is the best optimised.
target_link_libraries(amazons-host PRIVATE $<TARGET_OBJECTS:amazons_core> amazons_commands)
install(TARGETS amazons-host RUNTIME DESTINATION bin)

# `new` copies these into a bot's folder, and a bot that is built from its sources is lent them.
set(sdk_files
  abi.hpp bot.hpp fen.hpp legality.hpp notation.hpp plugin.h position.hpp random.hpp territory.hpp)
list(TRANSFORM sdk_files PREPEND include/amazons/)
list(APPEND sdk_files
  cmake/add_plugin.cmake lent/AmazonsConfig.cmake lent/AmazonsConfigVersion.cmake lent/include/jsoncpp/json.h
  templates/c/bot.c templates/c/bot.toml
  templates/cpp/CMakeLists.txt templates/cpp/bot.cpp templates/cpp/bot.toml
  templates/go/amazons.go templates/go/bot.go templates/go/bot.toml templates/go/go.mod
  templates/java/Amazons.java templates/java/Bot.java templates/java/bot.toml
  templates/javascript/amazons.js templates/javascript/bot.js templates/javascript/bot.toml
  templates/octave/amazons.m templates/octave/bot.m templates/octave/bot.toml
  templates/python/amazons.py templates/python/bot.py templates/python/bot.toml
  templates/rust/Cargo.toml templates/rust/bot.toml templates/rust/src/amazons.rs templates/rust/src/main.rs)
if(WIN32)
  list(APPEND sdk_files
    templates/windows/c/bot.toml templates/windows/cpp/bot.toml templates/windows/python/bot.toml)
endif()
amazons_embed(amazons_commands sdk_files "${PROJECT_SOURCE_DIR}/sdk" ${sdk_files})

# What `export` puts around a bot, and the bundled bots that it can export.
amazons_find_files(exported "\\.(cpp|hpp|py)$" ../sdk/export)
amazons_embed(amazons_commands export_files "${PROJECT_SOURCE_DIR}" ${exported}
  plugins/greedy/greedy.cpp plugins/mcts/evaluation.hpp plugins/mcts/mcts.cpp plugins/random/random.cpp)
