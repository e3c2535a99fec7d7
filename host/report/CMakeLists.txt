amazons_library(report
  SOURCES board_picture.cpp csv.cpp feedback.cpp forfeits.cpp html_report.cpp json_report.cpp
          now_playing.cpp page_data.cpp path_hider.cpp progress.cpp report_files.cpp
          review_report.cpp table.cpp text_report.cpp
  USES amazons_review amazons_tournament)

# report.html joins them in this order, so published.js, which starts the page, comes last.
amazons_embed(amazons_report report_page_files "${CMAKE_CURRENT_SOURCE_DIR}/page"
  run.html icon.svg icons.svg
  board/board.css style/theme.css run/frame.css run/tables.css run/games.css
  board/board.js dom.js reasons.js theme-switch.js
  run/words.js run/elements.js run/route.js run/positions.js
  run/heading.js run/match.js run/rating-chart.js run/standings.js run/cross-table.js
  run/meetings.js run/faults.js run/replay.js run/game-list.js run/page.js run/published.js)
