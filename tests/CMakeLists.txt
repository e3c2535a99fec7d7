add_subdirectory(web)
