amazons_library(command_line
  SOURCES command_line.cpp completion.cpp man_page.cpp
  USES amazons_process
  PRIVATE CLI11::CLI11)
target_compile_definitions(amazons_command_line PRIVATE AMAZONS_VERSION="${PROJECT_VERSION}")
# It runs once, and optimising CLI11 takes longer than building any other file.
target_compile_options(amazons_command_line PRIVATE -O0)
