#include "server/processes/catalog_menu.hpp"

#include "bots/build/build.hpp"
#include "bots/settings/bot_file.hpp"

namespace amazons::host {
namespace {

// A user's plugin of the same name must not change what a level is.
BotStarter bundled_otrera(const Catalog& catalog, const std::vector<OptionValue>& options) {
  std::string text = "otrera";
  for (const auto& [name, value] : options) text += fmt::format(",option.{}={}", name, value);
  return starter_of(std::make_shared<BotToBuild>(
      [bundled = Catalog(catalog.base(), {}), text] { return build_bot(bundled.find(text)); }));
}

}  // namespace

CatalogMenu::CatalogMenu(Catalog catalog)
    : PlayerMenu([&](const auto& options) { return bundled_otrera(catalog, options); }),
      catalog_(std::move(catalog)),
      by_text_{{person().description().name, {&person(), nullptr}}} {
  for (const CatalogItem& item : catalog_.items()) {
    if (by_text_.contains(item.name)) continue;
    offer(item.name, item.name,
          [this, name = item.name] { return build_bot(catalog_.find(quote(name))); });
  }
}

const CatalogMenu::Offered& CatalogMenu::add(const std::string& text) {
  if (const auto known = by_text_.find(text); known != by_text_.end()) return known->second;
  const BotSource source = catalog_.find(text);
  return offer(text, describe_bot(source, source.origin).name,
               [source] { return build_bot(source); });
}

const CatalogMenu::Offered& CatalogMenu::offer(const std::string& text, const std::string& name,
                                               std::function<BuiltBot()> build) {
  const auto bot = std::make_shared<const BotToBuild>(std::move(build));
  return by_text_[text] = {&add_bot(name, starter_of(bot)), bot};
}

}  // namespace amazons::host
