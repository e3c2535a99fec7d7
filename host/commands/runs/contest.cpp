#include "commands/runs/contest.hpp"

#include "commands/commands.hpp"
#include "core/base/text.hpp"
#include "os/decoding.hpp"

namespace amazons::host {

namespace {

Words keys_of_contest() {
  Words keys;
  for (const Parameter& parameter : tournament_command().parameters) {
    if (parameter.is_flag() && !is_among(parameter.name, {"--contest", "--no-sandbox"}))
      keys.push_back(parameter.name.substr(2));
  }
  return keys;
}

bool is_replaced(const std::string& flag, const Arguments& typed) {
  if (is_among(flag, {"--movetime", "--tc"})) return typed.has("--movetime") || typed.has("--tc");
  if (is_among(flag, {"--shard", "--slurm"})) return typed.has("--shard") || typed.has("--slurm");
  return typed.has(flag) ||
         (typed.has("--no-sandbox") &&
          is_among(flag, {"--sandbox", "--processes", "--disk", "--sandbox-read"}));
}

// A board and openings are files only if there is such a file.
std::string with_path_resolved(const std::string& flag, const std::string& value,
                               const fs::path& base) {
  const bool is_path = is_among(flag, {"--out", "--plugins", "--sandbox-read"}) ||
                       (is_among(flag, {"--board", "--openings"}) && is_file(base / value));
  return is_path && !value.empty() ? (base / value).string() : value;
}

void require_marks_within_reach(const ContestFile& file, const Plan& plan) {
  for (const ContestFile::Mark& mark : file.marks) {
    if (mark.wins > plan.games) {
      throw InputError(
          "{}this mark needs {} wins, but there are only {} against each opponent. Lower wins, or "
          "raise games.",
          file.place(mark.line), mark.wins, count_of(plan.games, "game"));
    }
  }
}

}  // namespace

Parameters contest_parameters() {
  return {{"--contest", "FILE",
           "Flags, defaults and marks that bind every entry (the class's contest.toml)"},
          {"--encoding", "NAME", "Of names and sources that are not UTF-8, such as gbk or cp1252"},
          {"--no-sandbox", "", "Let a class's bots do all that you can"}};
}

Contest::Contest(const Arguments& typed, const Command& command, const Field& field,
                 const std::optional<fs::path>& found, bool is_always_confined)
    : arguments_(typed) {
  if (typed.has("--sandbox") && typed.has("--no-sandbox"))
    throw InputError("--sandbox and --no-sandbox are both given. Keep one.");
  if (!typed.has("--contest") && !found) return;
  Words keys = keys_of_contest();
  if (is_always_confined) keys.emplace_back("no-sandbox");
  file_ =
      read_contest_file(typed.has("--contest") ? full_path(typed.get("--contest")) : *found, keys);
  base_ = field.base_of(*file_);
  for (const ContestFile::Flag& flag : file_->flags) {
    if (is_always_confined && is_among(flag.name, {"--sandbox", "--no-sandbox"})) {
      print_note(fmt::format("{}{} is ignored: a league's bots are always confined.",
                             file_->place(flag.line), flag.name.substr(2)));
      continue;
    }
    const auto parameter = std::ranges::find(command.parameters, flag.name, &Parameter::name);
    if (parameter != command.parameters.end() && !is_replaced(flag.name, typed))
      take(flag, *parameter);
  }
}

void Contest::take(const ContestFile::Flag& flag, const Parameter& parameter) {
  Words values = parameter.takes_many() ? flag.values : Words{join(flag.values, ",")};
  if (parameter.value.empty()) {
    const bool is_on =
        parse_switch(file_.value().place(flag.line) + flag.name.substr(2), values.front());
    if (!is_on && flag.name == "--sandbox")
      print_note("sandbox = false is ignored. Only --no-sandbox lets a class out of the sandbox.");
    if (!is_on) return;
  }
  for (std::string& value : values) value = with_path_resolved(flag.name, value, base_);
  arguments_.set(flag.name, values);
  taken_.push_back(&flag);
}

void Contest::bind(Plan& plan) const {
  if (const auto encoding = arguments_.find("--encoding")) {
    if (encoding->empty()) throw unknown_encoding(*encoding);
    if (decode_to_utf8("bot.c", *encoding) != "bot.c") {
      throw InputError(
          "--encoding is '{}', which no file's name is in. Name one like gbk or cp1252.",
          excerpt(*encoding));
    }
    plan.encoding = *encoding;
  }
  if (!file_) return;
  plan.has_contest_file = true;
  Words named{file_->path.string()};
  for (const ContestFile::Flag* const flag : taken_)
    std::ranges::copy(arguments_.all(flag->name), std::back_inserter(named));
  for (const ContestFile::Mark& mark : file_->marks) {
    // A command's words, and a path with spaces in it.
    for (const std::string_view separators : {",", " ,:"}) {
      for (const std::string& word : split_outside_quotes(mark.opponent, separators)) {
        if (word.find_first_of("/\\.") != std::string::npos)
          named.push_back((base_ / unquote(word)).string());
      }
    }
  }
  for (const fs::path path : named) {
    if (path.is_absolute() && path_exists(path)) plan.not_entries.push_back(full_path(path));
  }
}

void Contest::read(const std::function<void()>& reader) const try {
  reader();
} catch (const InputError& error) {
  const std::string_view message = error.what();
  for (const ContestFile::Flag* const flag : taken_) {
    if (message.starts_with(flag->name + " "))
      throw InputError("{}{}", file_.value().place(flag->line), message.substr(2));
  }
  throw;
}

void Contest::enter_marks(const Catalog& catalog, Plan& plan) const {
  const ContestFile& file = file_.value();
  require_marks_within_reach(file, plan);
  if (file.marks.empty()) {
    throw InputError(
        "{} has no marks. Add one like:\n  [[marks]]\n  opponent = \"random\"\n  wins = 9\n  "
        "points = 40",
        shown(file.path));
  }
  for (const ContestFile::Mark& mark : file.marks) {
    const std::size_t opponent =
        std::ranges::find(plan.entries, mark.opponent, &Entry::player) - plan.entries.begin();
    try {
      if (opponent == plan.entries.size())
        plan.entries.push_back(entry_for(Catalog(base_, catalog.folders()), mark.opponent));
    } catch (const InputError& error) {
      throw InputError("{}{}", file.place(mark.line), error.what());
    }
    plan.marks.push_back({mark.name.empty() ? "Beats " + excerpt(mark.opponent, 200) : mark.name,
                          opponent, mark.wins, mark.points});
  }
  plan.opponents = plan.entries.size();
}

}  // namespace amazons::host
