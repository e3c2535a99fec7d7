amazons_library(base
  SOURCES files.cpp game.cpp text.cpp words.cpp
  USES Amazons::sdk fmt::fmt
  PRIVATE Boost::headers)
target_include_directories(amazons_base PUBLIC "${PROJECT_SOURCE_DIR}/host")
