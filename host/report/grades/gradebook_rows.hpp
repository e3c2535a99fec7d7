// Which rows of a gradebook each hand-in belongs to.
#pragma once

#include "core/tournament/entry.hpp"
#include "report/grades/gradebook_layout.hpp"

namespace amazons::host {

// For each of the book's students, the index of their hand-in. Throws InputError where a mark could
// reach the wrong student.
std::vector<std::optional<std::size_t>> hand_in_of_each(const GradebookLayout& book,
                                                        const std::vector<HandIn>& hand_ins,
                                                        bool are_members,
                                                        const NoteListener& on_note);

// "Ada Lovelace (11)".
std::string name_with_id(const std::string& name, const std::string& id);

}  // namespace amazons::host
