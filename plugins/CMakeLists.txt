# The bundled plugins see only the SDK, like anyone's.
foreach(name random greedy mcts otrera)
  amazons_add_plugin(${name} ${name}/${name}.cpp)
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${AMAZONS_PLUGIN_FOLDER}")
  install(TARGETS ${name} LIBRARY DESTINATION ${AMAZONS_PLUGIN_FOLDER})
  add_dependencies(amazons-host ${name})
endforeach()
add_subdirectory(otrera)
