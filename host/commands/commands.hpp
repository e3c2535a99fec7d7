// The commands of amazons-host, one a file, and the parameters that several share.
#pragma once

#include <amazons/fen.hpp>

#include "bots/resolve/catalog.hpp"
#include "command_line/command_line.hpp"
#include "players/engine_client.hpp"
#include "runner/entries/admission.hpp"
#include "runner/game_files.hpp"

namespace amazons::host {

CommandLine host_command_line();

Command analyse_command();
Command bench_command();
Command check_command();
Command convert_command();
Command engine_command();
Command export_command();
Command grade_command();
Command invite_command();
Command league_command();
Command list_command();
Command match_command();
Command new_command();
Command perft_command();
Command rate_command();
Command report_command();
Command resume_command();
Command serve_command();
Command solve_command();
Command tournament_command();
Command tune_command();
Command verify_command();

inline Parameter plugins_parameter() {
  return {"--plugins", "DIR", "Look for players here first; may be repeated", Count::any};
}

template <class Table>
Words names_in(const Table& table) {
  Words names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

inline Parameter naming_players(Parameter parameter) {
  parameter.suggestions = {"greedy", "mcts", "otrera", "random"};
  return parameter;
}

inline Parameter engine_parameter() {
  return naming_players({"--engine", "PLAYER", "The engine to ask (otrera)"});
}

inline BotSource chosen_engine(const Arguments& arguments,
                               const std::string& parameter = "--engine") {
  return Catalog::here(arguments.all("--plugins"))
      .find(arguments.find(parameter).value_or(kDefaultEngine));
}

// For each position that an engine is asked about. Nothing if none of the flags is given.
inline std::optional<SearchLimits> chosen_search(const Arguments& arguments) {
  PlayerLimits limits;
  for (const std::string key : {"movetime", "nodes", "depth"}) {
    if (const auto value = arguments.find("--" + key)) limits.set(key, *value, "--" + key);
  }
  if (!limits.limits_search()) return std::nullopt;
  SearchLimits search{.nodes = limits.nodes, .depth = limits.depth};
  if (limits.movetime) search.movetime = limits.movetime->count();
  return search;
}

inline BuiltBot with_notes_printed(BuiltBot built) {
  for (const std::string& note : notes_on(built)) print_note(built.spec.name + ": " + note);
  return built;
}

inline Parameter board_parameter() {
  return {"--board", "B",
          "10x10 (the default), 8x8, 6x6, cross, a FEN, or a file with a position or game",
          Count::at_most_one, names_in(kNamedStarts)};
}

inline Game chosen_board(const Arguments& arguments) {
  return read_board(arguments.find("--board").value_or("10x10"), {print_note});
}

}  // namespace amazons::host
