# amazons_add_plugin(NAME SOURCE...) builds NAME.so, or NAME.dll, from C or C++.
function(amazons_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE Amazons::sdk)
  set_target_properties(${name} PROPERTIES
    PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  if(MINGW)
    target_link_options(${name} PRIVATE -static) # Or it would need the compiler's DLLs beside it.
  endif()
endfunction()
