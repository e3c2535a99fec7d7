amazons_library(referee
  SOURCES check.cpp referee.cpp trial.cpp
  USES amazons_players amazons_records)
