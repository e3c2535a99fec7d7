// The weights that a training begins with.
#pragma once

#include "evaluation/net.hpp"

namespace otrera {

// Random, but with outputs of zero: they go by territory, and like all moves as much.
Weights untrained_weights();

// With as many blocks as the shipped nets, if they have fewer. A new block changes nothing at
// first. A policy without blocks sees only counts, so it begins again, on the value net's graph
// network.
Weights grown(const Weights& weights);

}  // namespace otrera
