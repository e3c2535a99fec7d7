# What report.html holds. It joins the scripts in this order, so published.js, which starts the
# page, comes last.
set(report_files
  run.html shared/icon.svg shared/icons.svg
  shared/board.css shared/theme.css run/style/frame.css run/style/tables.css run/style/games.css
  shared/notation.js shared/board.js shared/dom.js shared/words.js shared/elements.js shared/failure.js
  shared/reasons.js shared/preferences.js shared/theme-switch.js shared/fragment.js shared/places.js
  run/words.js run/students.js run/route.js run/positions.js
  run/view/heading.js run/view/match.js run/view/tuning.js run/view/rating-chart.js run/view/standings.js run/view/marks.js
  run/view/cross-table.js run/view/pairings.js run/view/faults.js run/view/replay.js
  run/view/game-list.js run/page.js run/published.js)

# The server has those, and all the rest but the site's own.
amazons_find_files(server_files "\\.(css|html|js|svg)$" ui)
list(TRANSFORM server_files REPLACE "^host/ui/" "")
list(FILTER server_files EXCLUDE REGEX "^site/")
list(REMOVE_ITEM server_files ${report_files})
