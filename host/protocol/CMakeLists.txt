amazons_library(protocol
  SOURCES messages.cpp options.cpp position_line.cpp
  USES amazons_base)
