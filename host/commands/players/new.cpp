#include <array>

#include "bots/sources/languages.hpp"
#include "bots/sources/templates.hpp"
#include "commands/commands.hpp"
#include "core/base/embedded.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/base/words.hpp"
#include "os/console.hpp"
#include "os/files.hpp"
#include "os/own_command.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

int run_new(const Arguments& arguments) {
  const Language language = find_template(arguments.find("--lang").value_or("cpp"));
  const fs::path folder = arguments.get("NAME");
  if (folder.empty()) throw InputError("NAME is empty. Name the folder to make.");
  if (path_exists(folder) && !(is_folder(folder) && entries_of(folder).empty())) {
    throw InputError("{} exists already. Choose another name.", folder.string());
  }
  for (const auto& [name, bytes] : template_files(language)) write_file(folder / name, bytes);

  // With its "./", a plugin of the same name cannot hide it.
  const std::string player = quote((folder.has_parent_path() ? folder : "." / folder).string());
  write_output(printable(fmt::format(
      "Made {0}. The strategy is in {1}. Try it:\n  {3} check {2}\n  {3} match {2} random\n",
      folder.string(), (folder / language.template_main).string(), player, own_command())));
  if (language.name == "cpp") {
    write_output(
        printable(fmt::format("Its CMakeLists.txt finds the SDK with: -DCMAKE_PREFIX_PATH={}\n",
                              quote(own_executable().parent_path().parent_path().string()))));
  }
  return kExitDone;
}

}  // namespace

Command new_command() {
  return {
      "new",
      "Make a folder with a bot that plays at once",
      {{"NAME", "", "The folder to make", Count::one},
       {"--lang", "L", one_of(template_names()) + " (cpp)", Count::at_most_one, template_names()}},
      "amazons-host new mybot --lang python",
      run_new};
}

}  // namespace amazons::host
