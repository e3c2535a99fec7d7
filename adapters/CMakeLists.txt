# Each folder here defines a kind of player, and is a part of the library amazons_players.
add_executable(amazons-adapter main.cpp)
target_link_libraries(amazons-adapter PRIVATE $<TARGET_OBJECTS:amazons_core> amazons_players)
add_dependencies(amazons-host amazons-adapter)

install(TARGETS amazons-adapter RUNTIME DESTINATION bin)
