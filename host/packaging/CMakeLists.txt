# What an installed tree has besides the programs, the plugins and the SDK, and its packages.
set(manual share/doc/amazons)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION ${manual})
# The files that the manual names keep their places beside it.
foreach(file README.md CHANGELOG.md LICENSE
             adapters/botzone/example/zonebot.py adapters/legacy/example/oldbot.py
             adapters/codingame/example/cgbot.js adapters/sau/example/saubot.py
             adapters/ubc/example/src/main/java/team/RandomPlayer.java
             plugins/mcts/mcts.cpp plugins/mcts/evaluation.hpp sdk/include/amazons/plugin.h
             sdk/templates/c/bot.c sdk/python/examples/net_bot.py)
  cmake_path(GET file PARENT_PATH folder)
  install(FILES "${PROJECT_SOURCE_DIR}/${file}" DESTINATION ${manual}/${folder})
endforeach()

# Parts of these are inside the programs, so their notices go along.
set(bundled libsqlitecpp-dev libcli11-dev nlohmann-json3-dev libfmt-dev libtomlplusplus-dev libhwy-dev
            libeigen3-dev)
if(WIN32)
  list(APPEND bundled mingw-w64-common)
endif()
foreach(package IN LISTS bundled)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES "${notice}" DESTINATION ${manual}/licences RENAME ${package}.txt OPTIONAL)
endforeach()

if(WIN32)
  install(PROGRAMS run.cmd DESTINATION .)
  install(DIRECTORY DESTINATION plugins)
  set(CPACK_GENERATOR ZIP)
else()
  install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION ${manual} RENAME copyright)
  set(CPACK_GENERATOR DEB TGZ)
endif()

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  install(SCRIPT describe.cmake)
  foreach(program amazons-host amazons-adapter)
    set(kinds man bash zsh)
    set(files man/man1/${program}.1 bash-completion/completions/${program}
              zsh/vendor-completions/_${program})
    foreach(kind file IN ZIP_LISTS kinds files)
      install(CODE "install_description(\"$<TARGET_FILE:${program}>\" ${kind} share/${file})")
    endforeach()
  endforeach()
endif()

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
set(CPACK_PACKAGE_NAME amazons)
set(CPACK_PACKAGE_FILE_NAME amazons-${PROJECT_VERSION}-${platform})
set(CPACK_PACKAGE_CONTACT "The Amazons platform contributors")
set(CPACK_PACKAGE_DESCRIPTION "Matches, tournaments and a browser board for plugins, stdio engines,
Botzone bots and amazons.in bots. It comes with the engine Otrera and an SDK.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, python3, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, make, cmake, libjsoncpp-dev, default-jdk-headless, nodejs, slurm-client")
include(CPack)
