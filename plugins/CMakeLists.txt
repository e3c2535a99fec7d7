# The bundled plugins see only the SDK, like anyone's.
foreach(name random greedy mcts otrera)
  add_library(${name} MODULE ${name}/${name}.cpp)
  target_link_libraries(${name} PRIVATE Amazons::sdk)
  set_target_properties(${name} PROPERTIES
    PREFIX ""
    CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${AMAZONS_PLUGIN_FOLDER}")
  install(TARGETS ${name} LIBRARY DESTINATION ${AMAZONS_PLUGIN_FOLDER})
  add_dependencies(amazons-host ${name})
endforeach()
add_subdirectory(otrera)
