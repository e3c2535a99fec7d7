amazons_library(report
  SOURCES table.cpp
  USES amazons_referee)
