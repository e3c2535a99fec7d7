#pragma once

#include <ostream>

#include "core/base/embedded.hpp"
#include "core/tournament/run.hpp"
#include "core/tournament/standings.hpp"

namespace amazons::host {

// The files of ui/ that a run's page needs. The board's page uses some of them too.
EmbeddedFiles report_page_files();

// ui/run.html with everything inside it. The games pass through in batches.
void write_html_report(const Run& run, const Standings& standings, const std::string& anonymity_key,
                       std::ostream& out);

}  // namespace amazons::host
