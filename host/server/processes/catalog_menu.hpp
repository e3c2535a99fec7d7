// The menu of a server, whose bots are processes.
#pragma once

#include <map>

#include "bots/resolve/catalog.hpp"
#include "server/bots/player_menu.hpp"
#include "server/processes/bot_thread.hpp"

namespace amazons::host {

class CatalogMenu : public PlayerMenu {
 public:
  struct Offered {
    const MenuItem* item;
    std::shared_ptr<const BotToBuild> bot;  // Null for a person.
  };

  // With all that the catalog lists. Runs nothing.
  explicit CatalogMenu(Catalog catalog);

  // `human`, or a player as on the command line. Throws InputError.
  const Offered& add(const std::string& text);

  const Catalog& catalog() const { return catalog_; }

 private:
  const Offered& offer(const std::string& text, const std::string& name,
                       std::function<BuiltBot()> build);

  Catalog catalog_;
  std::map<std::string, Offered> by_text_;
};

}  // namespace amazons::host
