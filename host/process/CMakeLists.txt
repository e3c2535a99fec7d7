# Each system has its own file for these headers.
set(system_sources
  child.cpp console.cpp decoding.cpp listening_socket.cpp locked_file.cpp open_browser.cpp
  sandbox.cpp signals.cpp spawn.cpp system.cpp)
if(WIN32)
  list(APPEND system_sources job.cpp pipe.cpp)
  list(TRANSFORM system_sources PREPEND windows/)
else()
  list(APPEND system_sources process_table.cpp warden.cpp)
  list(TRANSFORM system_sources PREPEND linux/)
endif()

amazons_library(process
  SOURCES capped_log.cpp child.cpp console.cpp interrupt.cpp launch.cpp system.cpp ${system_sources}
  USES amazons_base Threads::Threads
  PRIVATE Boost::headers)
set_target_properties(amazons_process PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

if(WIN32)
  target_compile_definitions(amazons_process PRIVATE WIN32_LEAN_AND_MEAN)
  target_link_libraries(amazons_process PRIVATE ntdll ws2_32)
else()
  target_link_libraries(amazons_process PRIVATE Boost::locale)
  # On its own, so that the adapter does not load ICU.
  set_source_files_properties(linux/decoding.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
