#pragma once

namespace amazons::adapters {

int adapter_main(int count, char** words);

}  // namespace amazons::adapters
