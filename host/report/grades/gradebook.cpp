#include "report/grades/gradebook.hpp"

#include "os/decoding.hpp"
#include "report/csv.hpp"
#include "report/grades/grade_tables.hpp"
#include "report/grades/gradebook_rows.hpp"

namespace amazons::host {
namespace {

using NewCells = std::map<std::size_t, std::string>;  // By their row.

NewCells totals_by_row(const GradebookLayout& book, const Plan& plan,
                       const std::vector<Grade>& grades, const NoteListener& on_note) {
  std::vector<HandIn> hand_ins;
  hand_ins.reserve(grades.size());
  for (const Grade& grade : grades) hand_ins.push_back(hand_in_of(plan.entries[grade.entry]));
  const auto owned = hand_in_of_each(book, hand_ins, plan.is_of_league, on_note);
  NewCells cells;
  std::map<std::string_view, Words> named;  // By what there is to say of them.
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    if (std::ranges::find(owned, std::optional(i)) == owned.end()) {
      named["these hand-ins are not in the gradebook, so their marks are not either"].push_back(
          name_with_id(hand_ins[i].student, hand_ins[i].id));
    }
  }
  for (std::size_t i = 0; i < owned.size(); ++i) {
    const GradebookStudent& student = book.students[i];
    const std::string who = name_with_id(student.name, student.id);
    const std::string old = book.rows[student.row].text(book.column);
    const std::optional<std::size_t> hand_in = owned[i];
    const auto points = hand_in ? grades[*hand_in].points : std::nullopt;
    if (!hand_in) {
      named["these in the gradebook have no hand-in, so their cells stay as they are"].push_back(
          who);
    } else if (!points) {
      named["these have no grade yet, so their cells stay as they are"].push_back(who);
    } else if (student.is_locked) {
      named["these are excused or closed to grading, so their cells stay as they are"].push_back(
          fmt::format("{}, who earned {}", who, *points));
    } else if (number_in_cell(old) != points) {
      cells[student.row] =
          replace_all(points_text(points), ".", book.has_decimal_comma ? "," : ".");
      if (!old.empty()) {
        named["these had another mark in the gradebook"].push_back(
            fmt::format("{} had {}, now {}", who, shown_cell(old), *points));
      }
    }
  }
  for (const auto& [what, names] : named) on_note(fmt::format("{}: {}", what, join(names, "; ")));
  return cells;
}

std::string gradebook_text(const GradebookLayout& book, const NewCells& totals) {
  const char separator = book.is_canvas && book.separator == '\t' ? ',' : book.separator;
  std::string text;
  for (std::size_t i = 0; i < book.rows.size(); ++i) {
    Words cells(book.rows[i].cells.begin(), book.rows[i].cells.end());
    if (const auto total = totals.find(i); total != totals.end()) {
      cells.resize(std::max(cells.size(), book.column + 1));
      cells[book.column] = total->second;
    }
    for (std::string& cell : cells) {
      if (cell.find(separator) != std::string::npos && !trim(cell).starts_with('"'))
        cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
    }
    text.append(join(cells, {&separator, 1})).append(book.rows[i].end);
  }
  return text;
}

void advise_on_import(const GradebookLayout& book, bool is_in_utf8, const NoteListener& on_note) {
  if (const std::size_t line = book.rows.front().line; line > 1)
    on_note(fmt::format("the gradebook's headings are on line {}. What is above them is left out.",
                        line));
  if (!is_in_utf8) {
    on_note(book.is_canvas
                ? "the gradebook is not in UTF-8. If Canvas refuses it, save it as CSV UTF-8."
                : "the gradebook is not in UTF-8, so choose its encoding in Moodle's form.");
  }
  if (!book.is_canvas && book.separator != ',') {
    on_note(fmt::format("choose the separator '{}' in Moodle's form.",
                        book.separator == ';' ? "semicolon" : "tab"));
  }
}

}  // namespace

std::string filled_gradebook(std::string bytes, const std::optional<std::string>& column,
                             const Plan& plan, const std::vector<Grade>& grades,
                             const NoteListener& on_note) {
  // This is Excel's "Unicode Text".
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    bytes = decode_to_utf8(bytes, "UTF-16").value_or(bytes);
  if (bytes.find('\0') != std::string::npos)
    throw InputError("it is a workbook, or other than plain text. Save it as CSV UTF-8.");
  std::string_view table = bytes;
  const std::string start(take_prefix(table, kStartOfCsv) ? kStartOfCsv : "");
  const GradebookLayout book = layout_of_gradebook(table, column, most_points_of(plan));
  const NewCells totals = totals_by_row(book, plan, grades, on_note);
  advise_on_import(book, is_utf8(table), on_note);
  return start + gradebook_text(book, totals);
}

}  // namespace amazons::host
