amazons_library(ratings
  SOURCES bradley_terry.cpp pairs.cpp sprt.cpp
  USES amazons_base)
