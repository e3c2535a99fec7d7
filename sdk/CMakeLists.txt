add_library(amazons_sdk INTERFACE)
add_library(Amazons::sdk ALIAS amazons_sdk)
set_target_properties(amazons_sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(amazons_sdk INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_compile_features(amazons_sdk INTERFACE cxx_std_20)
include(cmake/add_plugin.cmake)

# A project that fetches the SDK does not want it in its own install.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# find_package(Amazons) works with the build folder as a prefix too.
set(package share/cmake/Amazons)
set(built "${PROJECT_BINARY_DIR}/${package}")
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${built}/AmazonsConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
configure_file(cmake/AmazonsConfig.cmake "${built}/" COPYONLY)
configure_file(cmake/add_plugin.cmake "${built}/" COPYONLY)
configure_file(cmake/amazons.pc.in amazons.pc @ONLY)

install(TARGETS amazons_sdk EXPORT AmazonsTargets)
export(EXPORT AmazonsTargets NAMESPACE Amazons:: FILE "${built}/AmazonsTargets.cmake")
install(EXPORT AmazonsTargets NAMESPACE Amazons:: DESTINATION ${package})
install(FILES cmake/AmazonsConfig.cmake cmake/add_plugin.cmake "${built}/AmazonsConfigVersion.cmake"
        DESTINATION ${package})
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/amazons.pc" DESTINATION share/pkgconfig)
install(DIRECTORY include/ DESTINATION include)
