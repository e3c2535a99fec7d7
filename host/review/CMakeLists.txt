amazons_library(review
  SOURCES adviser.cpp review.cpp
  USES amazons_players)
