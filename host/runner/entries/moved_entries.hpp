#pragma once

#include "core/base/errors.hpp"
#include "core/tournament/plan.hpp"

namespace amazons::host {

// A plan holds full paths. If its entries are no longer there, this looks for them where they would
// be if they had moved along with the run's folder, or with the current one.
void follow_moved_entries(Plan& plan, const fs::path& run_folder, const NoteListener& on_note);

}  // namespace amazons::host
