# amazons_embed(TARGET FUNCTION ROOT FILE...) compiles the files, named relative to ROOT, into the
# target as `EmbeddedFiles FUNCTION()`. The build runs this same file as a script to write the source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(amazons_embed target function root)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
    list(TRANSFORM ARGN PREPEND "${root}/" OUTPUT_VARIABLE inputs)
    add_custom_command(
      OUTPUT "${source}"
      COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${source}" "-DFUNCTION=${function}" "-DROOT=${root}"
              "-DFILES=${ARGN}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${inputs} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      VERBATIM)
    target_sources(${target} PRIVATE "${source}")
    # Or a change to a page would compile the whole library again.
    set_source_files_properties("${source}" PROPERTIES
      SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  endfunction()
  return()
endif()

set(entries "")
foreach(name IN LISTS FILES)
  file(READ "${ROOT}/${name}" hex HEX)
  file(SIZE "${ROOT}/${name}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${SOURCE}" "#include \"core/base/embedded.hpp\"
namespace amazons::host {
EmbeddedFiles ${FUNCTION}() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
}
")
