#pragma once

#include "core/proofs/proof_checker.hpp"
#include "os/files.hpp"

namespace amazons::host {

// It goes on from the file, if that exists. Throws InputError.
ProofChecker checker_from_checkpoint(const fs::path& file);

}  // namespace amazons::host
