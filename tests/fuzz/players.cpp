// How players are named, and what they say.
#include "bots/resolve/catalog.hpp"
#include "bots/settings/bot_file.hpp"
#include "bots/sources/languages.hpp"
#include "bots/spec/own_files.hpp"
#include "botzone/interaction.hpp"
#include "codingame/turn.hpp"
#include "core/base/text.hpp"
#include "core/protocol/messages.hpp"
#include "core/protocol/position_line.hpp"
#include "export/older_cpp.hpp"
#include "legacy/exchange.hpp"
#include "sau/lines.hpp"
#include "targets.hpp"

namespace amazons::fuzz {

using namespace host;

namespace {

void read_player(std::string_view text) {
  // It may only name what is in the scratch folder.
  if (text.find('/') != std::string_view::npos || text.find("..") != std::string_view::npos) return;
  Catalog(scratch_folder(), {}).find(std::string(text));
  const Words words = split_words(text);
  require(split_words(join_words(words)) == words);
}

void read_bot_file(std::string_view text) {
  const fs::path file = scratch_folder() / kBotFile;
  write_file(file, text);
  describe_bot({}, scratch_folder());
}

void search_for_mentions(std::string_view text) {
  const fs::path script = scratch_folder() / "bot.py";
  write_file(script, text);
  FileList files;
  Room room;
  add_mentioned(files, {{}, scratch_folder(), {script}}, room);
  require(files.items().contains(script));
}

void read_sources(std::string_view text) {
  for (const Language& language : languages()) {
    if (language.recipe == nullptr) continue;
    SourceFile file = parse_source(text, language.syntax);
    file.path = scratch_folder() / "source";
    file.language = &language;
    require(std::ranges::count(file.code, '\n') == std::ranges::count(file.bare, '\n'));
    if (language.needs != nullptr) language.needs(file, scratch_folder());
    if (language.uses_helper != nullptr) language.uses_helper(file);
    if (language.name == "octave") language.recipe({scratch_folder(), &file, {&file}, &kUciKind});
  }
}

void read_protocol_lines(std::string_view text) {
  Identity identity;
  PositionReader position;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    const std::string_view word = take_word(line);
    std::string written;
    if (word == "id") parse_id(line, identity);
    if (word == "go")
      append_go(written, parse_go(line), parse_search_moves(line, position.game().position()));
    if (word == "info" && !parse_info_error(line)) written = format_info(parse_info(line));
    if (word == "setoption") checked_option(identity.options, parse_setoption(line));
    if (word == "position") position.read(line);
    if (const auto option = word == "option" ? parse_option(line) : std::nullopt)
      identity.options.push_back(*option);
    require(std::ranges::count(written, '\n') <= 1);
  }
  require(format_identity(identity).ends_with("uciok\n"));
}

void read_answers(std::string_view text) {
  if (const auto move = adapters::parse_answer(text)) {
    require(adapters::parse_answer(adapters::format_answer(*move)) == move);
  }
  const auto& interaction =
      text.starts_with('{') ? adapters::kJsonInteraction : adapters::kSimpleInteraction;
  const adapters::BotzoneOutput output = interaction.parse_output(text);
  if (const auto move = from_botzone(output.move)) require(to_botzone(*move) == output.move);
  require(interaction.history(Game(botzone_start()), output.saved, {1, 512}).ends_with('\n'));
}

void read_codingame_lines(std::string_view text) {
  std::string_view lines = text;
  if (!text.starts_with("w\n")) {
    const auto move = adapters::parse_codingame_answer(take_line(lines)).move;
    require(!move || parse_move(adapters::to_codingame(*move)) == move);
    return;
  }
  const auto next_line = [&] { return std::string(take_line(lines)); };
  const Position position = adapters::read_codingame_turn(8, next_line).position;
  const std::string written = adapters::format_codingame_turn(Game(position));
  lines = written;
  require(adapters::read_codingame_turn(8, next_line).position == position);
}

void read_sau_line(std::string_view text) {
  const auto move = adapters::parse_sau_move(text);
  require(!move || adapters::parse_sau_move(trim(adapters::format_sau_move(*move))) == move);
}

void rewrite_source(std::string_view text) {
  if (text.find('.') == std::string_view::npos) require(in_older_cpp(text, false) == text);
  in_older_cpp(text, true);
}

}  // namespace

void add_player_targets(Targets& targets) {
  targets["player"] = read_player;
  targets["bot-toml"] = read_bot_file;
  targets["mentions"] = search_for_mentions;
  targets["source"] = read_sources;
  targets["protocol"] = read_protocol_lines;
  targets["answer"] = read_answers;
  targets["codingame"] = read_codingame_lines;
  targets["sau"] = read_sau_line;
  targets["export"] = rewrite_source;
}

}  // namespace amazons::fuzz
