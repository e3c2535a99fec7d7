#include "core/records/formats/sgf_annotation.hpp"

#include "core/base/text.hpp"
#include "core/records/formats/sgf_properties.hpp"
#include "core/records/move_words.hpp"

namespace amazons::host {

namespace {

// Boards with a usual start are the only ones that are mirrored, so a row is one small letter.
void mirror_markup(Tag& markup, const Position& board) {
  std::string& value = markup.value;
  const auto mirror = [&](std::size_t at) {
    const auto square = parse_letters(std::string_view(value).substr(at, 2), board);
    if (square) value[at + 1] = static_cast<char>('a' + square->y);
  };
  const bool is_area =
      is_among(markup.name, {"CR", "DD", "MA", "SL", "SQ", "TB", "TR", "TW", "VW"});
  if (!is_area && !is_among(markup.name, {"AR", "LB", "LN"})) return;
  mirror(0);
  if (markup.name == "LB" || value.size() != 5) return;
  mirror(3);
  if (is_area) std::swap(value[1], value[4]);  // A rectangle begins with its upper left corner.
}

}  // namespace

std::string SgfView::own_name(const SgfProperty& property) const {
  std::string name = property.full_name();
  if (swaps && is_among(name, {"BL", "WL", "BR", "WR", "BS", "WS", "BT", "WT", "GB", "GW", "OB",
                               "OW", "PB", "PW", "TB", "TW"})) {
    for (char& c : name) c = c == 'B' ? 'W' : c == 'W' ? 'B' : c;
  }
  return name;
}

void read_sgf_annotation(const SgfProperty& property, SgfView view, const Position& board,
                         Annotation& annotation) {
  Tag markup{view.own_name(property), property.text()};
  if (const SgfMark* const mark = find_sgf_mark(markup.name, markup.value))
    return annotation.add_mark(mark->mark);
  if (const auto mark = parse_integer(markup.value).value_or(-1);
      property.is(kMarksProperty) && mark >= 0 && mark <= UINT8_MAX)
    return annotation.add_mark(static_cast<std::uint8_t>(mark));
  if (property.is(kMarkupProperty)) markup = property.pair().value_or(markup);
  if (view.flips) mirror_markup(markup, board);
  // V is Black's lead.
  if (view.swaps && markup.name == "V" && parse_decimal(markup.value).value_or(0) != 0) {
    std::string_view size = markup.value;
    markup.value = (take_any_of(size, "+-") == "-" ? "" : "-") + std::string(size);
  }
  annotation.markup.push_back(std::move(markup));
}

}  // namespace amazons::host
