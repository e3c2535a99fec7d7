// What differs between the systems in names alone. The system's calls are in process/.
#pragma once

#include <string_view>

namespace amazons::host {

#ifdef _WIN32
inline constexpr bool kOnWindows = true;
#else
inline constexpr bool kOnWindows = false;
#endif

#ifdef __EMSCRIPTEN__
inline constexpr bool kInBrowser = true;  // There a program has one thread, which must not wait.
#else
inline constexpr bool kInBrowser = false;
#endif

inline constexpr std::string_view kSystemName = kOnWindows ? "Windows" : "Linux";
inline constexpr std::string_view kProgramExtension = kOnWindows ? ".exe" : "";
inline constexpr std::string_view kLibraryExtension = kOnWindows ? ".dll" : ".so";
inline constexpr std::string_view kFolderSeparators = kOnWindows ? "/\\" : "/";

}  // namespace amazons::host
