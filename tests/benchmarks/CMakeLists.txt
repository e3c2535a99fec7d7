add_executable(kernel-speed kernel_speed.cpp)
target_link_libraries(kernel-speed PRIVATE otrera_search)

add_executable(league-ratings league_ratings.cpp)
target_include_directories(league-ratings PRIVATE ../unit)
target_link_libraries(league-ratings PRIVATE amazons_core)
