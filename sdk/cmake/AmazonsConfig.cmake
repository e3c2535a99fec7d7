include("${CMAKE_CURRENT_LIST_DIR}/AmazonsTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_plugin.cmake")
