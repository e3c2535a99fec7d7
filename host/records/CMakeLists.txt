amazons_library(records
  SOURCES game_file.cpp game_json.cpp game_lines.cpp pgn.cpp
  USES amazons_base nlohmann_json::nlohmann_json)
