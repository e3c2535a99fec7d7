// Who is to be invited, from a list as Canvas, Moodle or a spreadsheet saves it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace amazons::host {

struct Invitee {
  std::string name;
  std::string id = {};  // As the gradebook has it, if it is known.
};

// Without `encoding` it is UTF-8, or as its byte-order mark says. Throws InputError.
std::vector<Invitee> read_roster(std::string bytes, const std::string& encoding = "");

}  // namespace amazons::host
