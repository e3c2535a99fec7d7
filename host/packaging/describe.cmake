# This runs at install time. Each program writes its own man page and completions then, so that an
# install needs nothing that ./run has not built.
macro(install_description program kind path)
  set(output "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${path}")
  message(STATUS "Installing: ${output}")
  get_filename_component(folder "${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  execute_process(COMMAND "${program}" --describe-for ${kind} "${output}" COMMAND_ERROR_IS_FATAL ANY)
  file(CHMOD "${output}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_PREFIX}/${path}")
endmacro()
