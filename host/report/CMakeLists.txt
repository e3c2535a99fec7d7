amazons_library(report
  SOURCES board_picture.cpp csv.cpp feedback.cpp forfeits.cpp json_report.cpp progress.cpp
          report_files.cpp table.cpp text_report.cpp
  USES amazons_tournament)
