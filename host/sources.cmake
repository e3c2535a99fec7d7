# Sources are found by their folders, so that a new file needs no line in a list.

# Sets `result` to the files below the folder that match the pattern, from the project's root.
function(amazons_find_files result pattern folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  # A checkout's own path may hold the characters of a glob.
  string(REGEX REPLACE "([][*?])" "[\\1]" literal "${folder}")
  file(GLOB_RECURSE paths LIST_DIRECTORIES true RELATIVE "${PROJECT_SOURCE_DIR}" "${literal}/*")
  # A new file changes its folder's time, and so makes the build look again. CONFIGURE_DEPENDS would
  # do the same, but then no build is ever up to date, and ./run could not skip it.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}")
  foreach(path IN LISTS paths)
    if(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/${path}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${path}")
    endif()
  endforeach()
  list(FILTER paths INCLUDE REGEX "${pattern}")
  list(FILTER paths EXCLUDE REGEX "/\\.") # Editors keep their locks and backups so.
  set(${result} ${paths} PARENT_SCOPE)
endfunction()

# Sets `result` to the C++ sources below the folder, without those of other systems.
function(amazons_find_sources result folder)
  amazons_find_files(sources "\\.cpp$" "${folder}")
  list(FILTER sources EXCLUDE REGEX /os/web/)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX /linux/)
  else()
    list(FILTER sources EXCLUDE REGEX /windows/)
  endif()
  list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
