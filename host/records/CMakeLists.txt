amazons_library(records
  SOURCES botzone_input.cpp contest_record.cpp game_file.cpp game_json.cpp game_record.cpp
          json_file.cpp legacy_input.cpp move_list.cpp move_note.cpp move_text.cpp
          playthrough.cpp pgn.cpp record_formats.cpp sgf.cpp sgf_syntax.cpp text_lines.cpp
          text_window.cpp written_json.cpp
  USES amazons_base nlohmann_json::nlohmann_json)
set_target_properties(amazons_records PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
