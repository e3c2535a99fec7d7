# find_package(Amazons), for a project that the host builds with the copy of the SDK beside this file.
if(NOT TARGET Amazons::sdk)
  add_library(Amazons::sdk INTERFACE IMPORTED)
  set_target_properties(Amazons::sdk PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")
  if(CMAKE_CXX_COMPILER_LOADED)
    set_target_properties(Amazons::sdk PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_20)
  endif()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/cmake/add_plugin.cmake")
