// Text whose byte-order mark declares its encoding.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace amazons::host {

class MarkedText {
 public:
  // Turns the file's next bytes into UTF-8, without the mark. Those of a file with no mark stay as
  // they are. Throws an InputError that can follow the file's name.
  void decode(std::string& block, bool is_last);

  bool has_mark() const { return encoding_ && !encoding_->mark.empty(); }

 private:
  struct Encoding {
    std::string_view mark;
    std::size_t width = 1;  // Of a unit, in bytes.
    bool is_big_endian = false;
  };

  template <class Unit>
  std::string decode_units(std::string_view bytes, bool is_last);

  std::optional<Encoding> encoding_;
  std::string cut_character_;  // From the end of the last block.
};

}  // namespace amazons::host
