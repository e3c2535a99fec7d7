#include <set>

#include "bots/resolve/catalog.hpp"
#include "bots/settings/bot_file.hpp"
#include "commands/commands.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/console.hpp"
#include "os/system.hpp"
#include "players/start_player.hpp"
#include "report/terminal/table.hpp"
#include "runner/parallel.hpp"

namespace amazons::host {

namespace {

// A plugin is loaded, in a child. A folder's bot is neither built nor run.
Row describe(const Catalog& catalog, const CatalogItem& item) {
  Row row{item.name, is_library(item.path) ? "plugin" : "", shown(item.path), ""};
  try {
    const BotSource source = catalog.find(quote(item.path.string()));
    const PlayerSpec spec = describe_bot(source, source.origin);
    row[1] = spec.kind->name;
    if (spec.bundled) row[2] = "bundled";
    if (!is_library(item.path)) {
      row[3] = join_words(spec.command);
    } else {
      const Identity identity = start_player(build_bot(source))->identity();
      row[3] = identity.description.empty() ? identity.name : identity.description;
    }
  } catch (const InputError& error) {
    row[3] = std::string("BROKEN: ") + error.what();
  } catch (const Forfeit& forfeit) {
    row[3] = std::string("BROKEN: ") + forfeit.what();
  }
  return row;
}

int run_list(const Arguments& arguments) {
  const Catalog catalog = Catalog::here(arguments.all("--plugins"));
  std::vector<Row> rows{{"Name", "Kind", "Where", "About"}};
  std::set<std::string> names;
  const auto items = catalog.items();
  rows.resize(1 + items.size());
  for_each_in_parallel(items.size(), usable_cores(),
                       [&](std::size_t i) { rows[1 + i] = describe(catalog, items[i]); });
  for (Row& row : std::span(rows).subspan(1)) {
    if (!names.insert(row[0]).second) row[0] += " (hidden by the one above)";
  }
  write_output(format_table(rows, "<"));
  return kExitDone;
}

}  // namespace

Command list_command() {
  return {"list",
          "Show the players that can be asked for by name",
          {plugins_parameter()},
          "amazons-host list --plugins ~/bots",
          run_list};
}

}  // namespace amazons::host
