add_executable(kernel-speed kernel_speed.cpp)
target_link_libraries(kernel-speed PRIVATE otrera_search)
