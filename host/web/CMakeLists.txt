amazons_library(web
  SOURCES analysis.cpp consultant.cpp followed_run.cpp game_review.cpp game_routes.cpp
          http_server.cpp roster.cpp run_routes.cpp run_shelf.cpp scoresheet.cpp seat.cpp
          shared_table.cpp study.cpp study_json.cpp table.cpp table_json.cpp table_turns.cpp
          thinker.cpp walls.cpp
  USES amazons_report amazons_review
  PRIVATE amazons_httplib)
# Its macros, and those of windows.h, must not reach the others.
set_source_files_properties(http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

# They are served in one tree with those of report/page, and import from it.
amazons_embed(amazons_web page_files "${CMAKE_CURRENT_SOURCE_DIR}/page"
  index.html
  style/dialogs.css style/layout.css style/panels.css style/study.css
  blemishes.js board-input.js games.js live.js main.js move-entry.js now-playing.js runs.js
  server.js setup.js shortcuts.js store.js study.js toast.js
  view/analysis.js view/controls.js view/evaluation-bar.js view/graph.js view/moves.js
  view/review.js view/seats.js view/setup-panel.js view/stage.js view/status.js view/story.js
  view/theme.js)
