if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()
find_package(Boost 1.74 REQUIRED COMPONENTS filesystem locale)
find_package(fmt 9 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)

include(base/embed.cmake)

# Makes the current folder the library amazons_NAME. It may use only the folders listed before it.
function(amazons_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
  add_library(amazons_${name} STATIC ${arg_SOURCES})
  target_link_libraries(amazons_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

foreach(folder base process protocol players records referee review ratings tournament report web
               cli)
  add_subdirectory(${folder})
endforeach()
