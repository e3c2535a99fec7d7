// The bots that an author starts from.
#pragma once

#include <map>

#include "bots/sources/languages.hpp"

namespace amazons::host {

Words template_names();

// Throws InputError.
Language find_template(const std::string& typed);

// By their paths in the bot's folder.
std::map<std::string, std::string_view> template_files(const Language& language);

}  // namespace amazons::host
