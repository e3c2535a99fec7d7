// The flags --to and --from, which name a format of records.
#pragma once

#include "command_line/command_line.hpp"
#include "core/records/formats.hpp"

namespace amazons::host {

Words format_names(bool to_write);

// Null if the flag is not given. Throws InputError.
const RecordFormat* chosen_format(const Arguments& arguments, const std::string& flag);

}  // namespace amazons::host
