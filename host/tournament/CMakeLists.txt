amazons_library(tournament
  SOURCES admission.cpp amendments.cpp entries.cpp fingerprint.cpp game_table.cpp journal.cpp
          journal_follower.cpp
          journal_reader.cpp knockout.cpp open_run.cpp openings.cpp plan_json.cpp run.cpp
          runner.cpp schedule.cpp slurm.cpp standings.cpp swiss.cpp
  USES amazons_referee amazons_ratings
  PRIVATE Boost::headers)
