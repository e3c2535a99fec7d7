if(EMSCRIPTEN)
  add_library(Threads::Threads INTERFACE IMPORTED) # Threads would need special headers of a server.
else()
  find_package(Threads REQUIRED)
endif()

# For Windows and for browsers there is only a compiler. Every library then serves as headers alone,
# through links, so that Linux's own headers stay out of sight.
if(EMSCRIPTEN OR (WIN32 AND CMAKE_CROSSCOMPILING))
  set(targets Boost::headers fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json
              tomlplusplus::tomlplusplus hwy::hwy Eigen3::Eigen)
  set(folders boost fmt CLI nlohmann toml++ hwy eigen3/Eigen)
  set(links "${PROJECT_BINARY_DIR}/borrowed_headers")
  file(MAKE_DIRECTORY "${links}")
  foreach(target folder IN ZIP_LISTS targets folders)
    cmake_path(GET folder FILENAME name)
    file(CREATE_LINK /usr/include/${folder} "${links}/${name}" SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE "${links}")
  endforeach()
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
  target_compile_definitions(hwy::hwy INTERFACE OTRERA_WITHOUT_LIBHWY)
else()
  if(POLICY CMP0167)
    cmake_policy(SET CMP0167 NEW)
  endif()
  find_package(Boost 1.74 REQUIRED COMPONENTS locale)
  find_package(fmt 9 REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json 3 REQUIRED)
  find_package(tomlplusplus REQUIRED)
  find_package(hwy REQUIRED)
  find_package(Eigen3 REQUIRED NO_MODULE) # Asking for 3.4 would refuse 5.
  find_package(PkgConfig)
  if(NOT WIN32)
    pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5)
    pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
    find_package(LibArchive 3.6 REQUIRED)
    find_package(SQLite3 3.35 REQUIRED)
    find_package(SQLiteCpp REQUIRED)
  endif()
endif()

if(WIN32 AND CMAKE_CROSSCOMPILING)
  # GCC 12.2 writes a path's string as UTF-8, but reads it as Latin-1. A mended header goes first.
  # Later versions lack the fault and this text.
  find_file(AMAZONS_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
            NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH REQUIRED)
  file(READ "${AMAZONS_PATH_HEADER}" header)
  string(REPLACE "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
                 "struct _Utf8Cvt : std::codecvt_utf8_utf16<wchar_t>" header "${header}")
  file(CONFIGURE OUTPUT "${links}/bits/fs_path.h" CONTENT "@header@" @ONLY)
  include_directories(SYSTEM "${links}")
endif()
