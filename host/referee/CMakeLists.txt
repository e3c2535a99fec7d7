amazons_library(referee
  SOURCES referee.cpp
  USES amazons_players amazons_records)
