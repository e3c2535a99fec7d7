add_library(amazons_sdk INTERFACE)
add_library(Amazons::sdk ALIAS amazons_sdk)
target_include_directories(amazons_sdk INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
target_compile_features(amazons_sdk INTERFACE cxx_std_20)

install(DIRECTORY include/ TYPE INCLUDE)
