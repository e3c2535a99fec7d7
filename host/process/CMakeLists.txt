amazons_library(process
  SOURCES capped_log.cpp child.cpp console.cpp interrupt.cpp locked_file.cpp process_table.cpp
          listening_socket.cpp open_browser.cpp sandbox.cpp spawn.cpp warden.cpp
  USES amazons_base Threads::Threads
  PRIVATE Boost::filesystem)
