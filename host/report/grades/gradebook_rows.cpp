#include "report/grades/gradebook_rows.hpp"

#include <set>
#include <utility>

namespace amazons::host {
namespace {

using StudentSet = std::set<std::size_t>;

// Excel drops a number's leading zeros, and may give it decimals.
std::string id_key(const std::string& id) {
  std::string_view rest = id;
  const std::string_view digits = take_digits(rest);
  if (digits.empty() || !(rest.empty() || rest == ".0" || rest == ".00" || rest == ",00"))
    return lower(id);
  return std::string(digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)));
}

// The same for "Ada Lovelace", "Lovelace, Ada" and "lovelaceada".
std::string letters_of_name(std::string_view name) {
  std::string letters = lower(name);
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  std::ranges::sort(letters);
  return letters;
}

// The same for "Ada Lovelace" and "Lovelace, Ada", but not for an anagram.
Words sorted_words(const std::string& name) {
  Words words = words_of_name(name);
  std::ranges::sort(words);
  return words;
}

// Moodle changes these in a name that it gives to a file.
std::string key_in_file_name(const std::string& text) {
  std::string name = replace_all(replace_all(text, "amp;", ""), "_", " ");
  std::erase_if(
      name, [](char c) { return std::string_view("&<>\"`|':\\/").find(c) != std::string::npos; });
  return id_key(std::string(trim(name)));
}

// Other names may differ by their encoding alone.
bool is_plain_name(std::string_view name) {
  return !name.empty() && ascii_only(name) == name &&
         name.find_first_of("?%") == std::string_view::npos;
}

class RowFinder {
 public:
  explicit RowFinder(const GradebookLayout& book) : book_(book) {
    for (std::size_t i = 0; i < book.students.size(); ++i) {
      const GradebookStudent& student = book.students[i];
      const auto [first, is_new] = by_id_.emplace(id_key(student.id), i);
      if (!is_new && !student.id.empty()) {
        throw InputError(
            "lines {} and {} both have the ID {}. Delete one, or export the file again.",
            row_of(first->second).line, row_of(i).line, shown_cell(student.id));
      }
      by_name_.emplace(letters_of_name(student.name), i);
      const Words words = sorted_words(student.name);
      by_words_[words].insert(i);
      for (const std::string& word : words) by_word_[word].insert(i);
      for (const std::size_t column : book.key_columns)
        by_key_[key_in_file_name(row_of(i).text(column))][column].insert(i);
    }
    by_id_.erase("");
    by_name_.erase("");
    by_key_.erase("");
  }

  // Those that something more than a number vouches for: a name, a login or a group.
  StudentSet sure_rows(const HandIn& hand_in) const {
    const auto own = row_with_id(hand_in);
    const bool is_nameless = hand_in.student == hand_in.id;
    if (own && !is_nameless && has_name(book_.students[*own], hand_in.student)) return {*own};
    if (book_.is_canvas && !is_nameless) return {};
    std::set<StudentSet> choices;
    if (own && is_nameless && book_.is_canvas) choices.insert({*own});
    if (const auto found = by_key_.find(key_in_file_name(hand_in.student));
        found != by_key_.end()) {
      for (const auto& [column, students] : found->second) {
        const auto is_like_first = [&, column = column, first = *students.begin()](std::size_t i) {
          return !book_.is_canvas && row_of(i).text(column) == row_of(first).text(column);
        };
        if (students.size() > 1 && !std::ranges::all_of(students, is_like_first)) refuse(hand_in);
        choices.insert(students);
      }
    }
    // A league's member may have no ID but a name.
    const Words words = sorted_words(hand_in.student);
    if (const auto found = by_words_.find(words);
        choices.empty() && is_nameless && words.size() > 1 && found != by_words_.end()) {
      if (found->second.size() > 1) refuse(hand_in);
      choices.insert(found->second);
    }
    if (choices.size() > 1) refuse(hand_in);
    return choices.empty() ? StudentSet() : *choices.begin();
  }

  // A member who was invited as Eve need not be the student whose login is eve.
  void require_no_namesake(const HandIn& member, const StudentSet& rows) const {
    const auto found = by_word_.find(lower(member.student));
    if (member.student != member.id || rows.empty() || found == by_word_.end()) return;
    for (const std::size_t other : found->second) {
      if (rows.contains(other)) continue;
      throw InputError(
          "the member {} has no ID, and may be the student on line {} or on line {}. Change the "
          "name or the login of the one who it is not.",
          shown_cell(member.id), row_of(*rows.begin()).line, row_of(other).line);
    }
  }

  std::optional<std::size_t> row_with_id(const HandIn& hand_in) const {
    const auto found = by_id_.find(id_key(hand_in.id));
    return found == by_id_.end() ? std::nullopt : std::optional(found->second);
  }

  bool has_student_called(const std::string& name) const {
    return by_name_.contains(letters_of_name(name));
  }

 private:
  const CsvRow& row_of(std::size_t student) const {
    return book_.rows[book_.students[student].row];
  }

  // Before Moodle 4.1, each member of a group had a copy, named "Group-First Last".
  static bool has_name(const GradebookStudent& student, const std::string& name) {
    const std::string letters = letters_of_name(name);
    return !letters.empty() &&
           (letters == letters_of_name(student.name) ||
            letters_of_name(name + student.id) == letters_of_name(student.alias) ||
            (!student.alias.empty() && name.ends_with('-' + student.name)));
  }

  [[noreturn]] static void refuse(const HandIn& hand_in) {
    throw InputError(
        "the hand-in {} fits several students or groups. Make their IDs, logins or groups differ "
        "in the file.",
        name_with_id(hand_in.student, hand_in.id));
  }

  const GradebookLayout& book_;
  std::map<std::string, std::size_t> by_id_;
  std::map<std::string, std::size_t> by_name_;
  std::map<Words, StudentSet> by_words_;
  std::map<std::string, StudentSet> by_word_;
  std::map<std::string, std::map<std::size_t, StudentSet>> by_key_;  // And then by their column.
};

[[noreturn]] void refuse_other_class(const GradebookLayout& book, const std::string& cause) {
  throw InputError(
      "it is not this class's: {}. {}", cause,
      book.is_canvas
          ? "Give the export of the course that the hand-ins come from. If Canvas has hidden their "
            "names, post the grades to end that, and download both again."
          : "Give the worksheet of the very assignment that the hand-ins come from, in UTF-8.");
}

}  // namespace

std::vector<std::optional<std::size_t>> hand_in_of_each(const GradebookLayout& book,
                                                        const std::vector<HandIn>& hand_ins,
                                                        bool are_members,
                                                        const NoteListener& on_note) {
  const RowFinder finder(book);
  std::vector<StudentSet> rows;
  bool is_vouched_for = false;
  bool is_by_groups = book.has_groups;
  for (const HandIn& hand_in : hand_ins) {
    const StudentSet& sure = rows.emplace_back(finder.sure_rows(hand_in));
    if (are_members) finder.require_no_namesake(hand_in, sure);
    const auto own = finder.row_with_id(hand_in);
    is_vouched_for |= !sure.empty();
    is_by_groups |= !book.is_canvas && !sure.empty() && (!own || sure != StudentSet{*own});
  }

  // A Moodle group's number is no participant's. Canvas gives a group one member's ID.
  Words renamed;
  std::size_t found = 0;
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    const std::string& name = hand_ins[i].student;
    const auto own = finder.row_with_id(hand_ins[i]);
    // Only Moodle's own names have a participant's number, which is no student's anywhere else.
    if (!rows[i].empty() || !own || is_by_groups || name == hand_ins[i].id) continue;
    const std::string& listed = book.students[*own].name;
    const std::string both =
        fmt::format("the ID {} is {} in the class, but {} here", shown_cell(hand_ins[i].id),
                    shown_cell(name), shown_cell(listed));
    const bool differs = is_plain_name(name) && is_plain_name(listed);
    const bool may_be_canvas_group =
        book.is_canvas && name == lower(name) && name.find(' ') == std::string::npos;
    if (finder.has_student_called(name) || (differs && !is_vouched_for && !may_be_canvas_group))
      refuse_other_class(book, both);
    if (differs) renamed.push_back(both);
    rows[i] = {*own};
    ++found;
  }
  if (!is_vouched_for &&
      (book.is_canvas ? 2 * found <= hand_ins.size() : found < hand_ins.size())) {
    refuse_other_class(
        book, fmt::format("it has none of the hand-ins' names, and fits {} of the {} by ID", found,
                          hand_ins.size()));
  }
  if (!renamed.empty())
    on_note("these go by their IDs, though their names differ: " + join(renamed, "; "));

  std::vector<std::optional<std::size_t>> owned(book.students.size());
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    for (const std::size_t student : rows[i]) {
      if (const auto earlier = std::exchange(owned[student], i)) {
        throw InputError("the hand-ins {} and {} both belong to {}. Drop one from the class.",
                         excerpt(hand_ins[*earlier].id), excerpt(hand_ins[i].id),
                         name_with_id(book.students[student].name, book.students[student].id));
      }
    }
  }
  return owned;
}

std::string name_with_id(const std::string& name, const std::string& id) {
  if (name.empty() || id.empty() || name == id) return shown_cell(name.empty() ? id : name);
  return fmt::format("{} ({})", shown_cell(name), shown_cell(id));
}

}  // namespace amazons::host
