// What the nets learn. Each function runs a net on a sample, sets the gradient of its outputs, and
// returns the loss.
#pragma once

#include <amazons/random.hpp>

#include "training/float_net.hpp"
#include "training/samples.hpp"

namespace otrera {

using Loss = float (*)(FloatNet& net, const Sample& sample, amazons::Random& random);

float value_loss(FloatNet& net, const Sample& sample, amazons::Random& random);
// For the steps, and for the arrows of one step, which is drawn by its visits.
float policy_loss(FloatNet& net, const Sample& sample, amazons::Random& random);

}  // namespace otrera
