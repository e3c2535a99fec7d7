find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

amazons_library(web
  SOURCES game_routes.cpp http_server.cpp roster.cpp scoresheet.cpp seat.cpp shared_table.cpp
          table.cpp table_json.cpp table_turns.cpp thinker.cpp walls.cpp
  USES amazons_report
  PRIVATE PkgConfig::httplib)

amazons_embed(amazons_web page_files "${CMAKE_CURRENT_SOURCE_DIR}/page"
  index.html icon.svg icons.svg
  board/board.css board/board.js
  style/dialogs.css style/layout.css style/panels.css style/theme.css
  board-input.js dom.js games.js main.js move-entry.js server.js setup.js shortcuts.js store.js
  toast.js
  view/controls.js view/moves.js view/seats.js view/setup-panel.js view/stage.js view/status.js
  view/story.js view/theme.js)
