// A bundled bot at the site's board. It runs in a worker, and is told what a process would be.
#pragma once

#include "server/bots/seated_bot.hpp"

namespace amazons::host {

BotStarter worker_starter(const std::string& plugin, const std::vector<OptionValue>& options = {});

}  // namespace amazons::host
