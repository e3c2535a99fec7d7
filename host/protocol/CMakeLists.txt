amazons_library(protocol
  SOURCES fairy_dialect.cpp messages.cpp options.cpp position_line.cpp
  USES amazons_base)
