#include "bots/sources/templates.hpp"

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

Words template_names() {
  Words names;
  for (const Language& language : languages()) {
    if (!language.template_main.empty()) names.emplace_back(language.name);
  }
  return names;
}

Language find_template(const std::string& typed) {
  const std::string name = lower(typed) == "c++"  ? "cpp"
                           : lower(typed) == "js" ? "javascript"
                                                  : lower(typed);
  if (std::ranges::count(template_names(), name) > 0)
    return *std::ranges::find(languages(), name, &Language::name);
  throw InputError("--lang is '{}', but must be {}.", excerpt(typed), one_of(template_names()));
}

std::map<std::string, std::string_view> template_files(const Language& language) {
  std::map<std::string, std::string_view> files{
      {".gitignore", "__pycache__/\n/bot\nbot.dll\nbot.exe\nbot.so\nbuild/\nclasses/\ntarget/\n"}};
  // Those for Windows, which only its build has, come later and replace the others.
  for (const auto& [path, bytes] : sdk_files()) {
    for (const std::string_view root : {"templates", "templates/windows"}) {
      std::string_view name = path;
      if (take_prefix(name, fmt::format("{}/{}/", root, language.name)))
        files[std::string(name)] = bytes;
    }
    if (!language.template_headers.empty() && path.starts_with(language.template_headers))
      files[std::string(path)] = bytes;
  }
  return files;
}

}  // namespace amazons::host
