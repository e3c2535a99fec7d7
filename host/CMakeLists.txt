# Optimising doubles the time of this build, and the host's tests mostly wait.
if(AMAZONS_SANITIZE STREQUAL "address,undefined")
  add_compile_options(-O0)
endif()

include(base/embed.cmake)

# Makes the current folder the library amazons_NAME. It may use only the folders listed before it.
function(amazons_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
  add_library(amazons_${name} STATIC ${arg_SOURCES})
  target_link_libraries(amazons_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

foreach(folder base process command_line protocol players records referee review ratings
               tournament report web cli)
  add_subdirectory(${folder})
endforeach()
