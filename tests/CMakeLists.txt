add_subdirectory(unit)
add_subdirectory(web)
add_subdirectory(end_to_end)
