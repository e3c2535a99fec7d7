#include "league/roster.hpp"

#include <optional>
#include <span>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/records/marked_text.hpp"
#include "os/decoding.hpp"
#include "report/csv_reader.hpp"

namespace amazons::host {
namespace {

using Column = std::optional<std::size_t>;

// The first heading that the row has. Case, spaces and punctuation do not count.
Column roster_column(const CsvRow& row, std::initializer_list<std::string_view> headings) {
  for (const std::string_view heading : headings) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      std::string text = lower(row.text(i));
      std::erase_if(
          text, [](char c) { return std::string_view(" _-.:").find(c) != std::string_view::npos; });
      if (text == heading) return i;
    }
  }
  return std::nullopt;
}

struct RosterColumns {
  explicit RosterColumns(const CsvRow& row)
      : first(roster_column(row, {"firstname", "givenname", "forename"})),
        last(roster_column(row, {"lastname", "surname", "familyname"})),
        name(roster_column(row, {"student", "fullname", "studentname", "name", "names", "students",
                                 "member", "members", "team", "participant"})),
        participant(roster_column(row, {"identifier"})),
        id(roster_column(row, {"id", "idnumber", "studentid", "studentnumber", "sisuserid"})),
        address(roster_column(row, {"emailaddress", "email"})),
        is_worksheet(roster_column(row, {"maximumgrade"})) {
    if (first && !last) last = std::exchange(name, std::nullopt);
    if (last && !first) first = std::exchange(name, std::nullopt);
  }

  bool are_headings() const { return name || first || last || participant; }

  Invitee read(const CsvRow& row) const {
    const auto cell = [&](Column column) { return column ? row.text(*column) : ""; };
    Invitee invitee{name ? cell(name) : std::string(trim(cell(first) + ' ' + cell(last))),
                    cell(id)};
    // Moodle's worksheet says "Participant 11", and under blind marking no more.
    if (const std::string text = cell(participant); !text.empty()) {
      if (invitee.name.empty()) invitee.name = text;
      // Another sheet may have logins under that heading, such as al123.
      const bool is_moodles = is_worksheet || lower(text).starts_with("participant");
      if (is_moodles || invitee.id.empty())
        invitee.id = is_moodles ? text.substr(text.find_last_not_of("0123456789") + 1) : text;
    }
    if (invitee.id.empty()) invitee.id = cell(address);
    return invitee;
  }

  Column first, last, name, participant, id, address;
  bool is_worksheet;
};

// Canvas has the first three among its students.
bool is_nobody(const Invitee& invitee) {
  const std::string name = lower(invitee.name);
  return name == "points possible" || name == "student, test" || name == "test student" ||
         name.starts_with("```") || (name.empty() && invitee.id.empty());
}

std::vector<Invitee> below_headings(std::span<const CsvRow> rows) {
  const RosterColumns columns(rows.front());
  std::vector<Invitee> invitees;
  for (const CsvRow& row : rows.subspan(1)) {
    const Invitee invitee = columns.read(row);
    if (row.has_open_quote || row.width() > rows.front().cells.size()) {
      throw InputError(
          "line {} has an open quote, or more cells than there are headings. Put a name with a "
          "comma in quotes.",
          row.line);
    }
    if (is_nobody(invitee)) continue;
    if (invitee.name.empty())
      throw InputError("line {} has no name. Add it, or take the line out.", row.line);
    invitees.push_back(invitee);
  }
  return invitees;
}

// With no headings, only a list of bare names is beyond doubt.
std::vector<Invitee> from_bare_names(std::string_view text) {
  std::vector<Invitee> invitees;
  for (const CsvRow& row : read_csv(text, ',')) {
    const std::string name = row.text(0);
    if (row.width() > 1 || row.has_open_quote || name.find_first_of(";\t") != std::string::npos) {
      throw InputError(
          "line {} has several cells, and no heading says which is the name. Begin the file with a "
          "line of headings, such as Name,ID.",
          row.line);
    }
    if (parse_integer(name))
      throw InputError("line {} is a number. Give names, or the headings Name,ID.", row.line);
    if (!is_nobody({name})) invitees.push_back({name});
  }
  return invitees;
}

}  // namespace

std::vector<Invitee> read_roster(std::string bytes, const std::string& encoding) {
  if (bytes.starts_with("PK\3\4")) throw InputError("is a workbook. Save it as CSV.");
  MarkedText marked;
  marked.decode(bytes, true);
  auto text = encoding.empty() || marked.has_mark() ? std::optional(bytes)
                                                    : decode_to_utf8(bytes, encoding);
  if (!text || !is_utf8(*text) || text->find('\0') != std::string::npos) {
    throw InputError(
        "is not in {}. Save it as CSV UTF-8, or give invite its --encoding, such as cp1252.",
        encoding.empty() ? "UTF-8" : excerpt(encoding));
  }
  text = replace_all(*text, "\u00a0", " ");
  // Of the separators that show headings, the right one gives the most of them.
  std::vector<CsvRow> best;
  for (const char separator : {',', ';', '\t'}) {
    const std::vector<CsvRow> rows = read_csv(*text, separator);
    const auto top = std::ranges::find_if(
        rows, [](const CsvRow& row) { return RosterColumns(row).are_headings(); });
    if (top != rows.end() && (best.empty() || top->width() >= best.front().width()))
      best.assign(top, rows.end());
  }
  const std::vector<Invitee> invitees =
      best.empty() ? from_bare_names(*text) : below_headings(best);
  if (invitees.empty()) throw InputError("names nobody. Give a name on each line.");
  return invitees;
}

}  // namespace amazons::host
