#include "commands/games/verify.hpp"

#include "commands/commands.hpp"
#include "core/base/text.hpp"
#include "core/records/marked_text.hpp"
#include "os/console.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kLinesBetweenReports = 20'000'000;
constexpr std::size_t kLargestCheckpoint = 16 * kMiB;

// Of a file, or of stdin for "-".
template <class Take>
void for_each_line_of(const std::string& file, Take take) {
  if (file == "-") {
    InputLines input;
    auto line = input.next();
    if (line) take_prefix(*line, kByteOrderMark);  // PowerShell's pipes add a byte-order mark.
    for (; line; line = input.next()) take(*line);
    return;
  }
  LineBuffer lines;
  MarkedText decoder;
  const auto add = [&](std::string block, bool is_last) {
    decoder.decode(block, is_last);
    lines.append(block);
    if (is_last) lines.finish();
    while (const auto line = lines.take()) take(*line);
  };
  read_in_blocks(file, [&](std::string_view block) { add(std::string(block), false); });
  add("", true);
}

Theorem check_proof(const std::string& file, const std::optional<std::string>& checkpoint) {
  ProofChecker checker = checkpoint ? checker_from_checkpoint(*checkpoint) : ProofChecker();
  if (!checker.checkpoint_line().empty())
    print_note(fmt::format("the part that {} records is not checked again.", shown(*checkpoint)));
  if (file != "-") open_file(file);
  const std::string name = file == "-" ? "the input" : shown(file);
  std::size_t lines = 0;
  try {
    for_each_line_of(file, [&](std::string_view line) {
      if (line.size() > kMaxLineLength) throw InputError("it has a line of over 1 MiB");
      const bool is_saved = checker.read(line) && checkpoint;
      if (is_saved) write_file(*checkpoint, checker.checkpoint());
      if (++lines % kLinesBetweenReports == 0 || is_saved)
        write_error(fmt::format("{} lines{}\n", lines, checker.progress()));
    });
    return checker.proven();
  } catch (const Flaw& flaw) {
    throw Flaw("the proof fails in {}", flaw.what());
  } catch (const InputError& error) {
    throw InputError("{} cannot be checked: {}. Give what 'solve --proof' writes{}.", name,
                     error.what(), checkpoint ? ", or another --checkpoint" : "");
  }
}

int run_verify(const Arguments& arguments) {
  const auto [start, winner] = check_proof(arguments.get("FILE"), arguments.find("--checkpoint"));
  write_output(arguments.has("--json") ? fmt::format("{{\"fen\": \"{}\", \"winner\": \"{}\"}}\n",
                                                     to_fen(start), to_string(winner))
                                       : fmt::format("The proof holds: {} wins {}\n",
                                                     to_string(winner), to_fen(start)));
  return kExitDone;
}

}  // namespace

ProofChecker checker_from_checkpoint(const fs::path& file) {
  ProofChecker checker;
  if (!path_exists(file)) return checker;
  const std::string text = read_file(file, kLargestCheckpoint);
  try {
    checker.resume(text);
  } catch (const std::runtime_error&) {
    throw InputError("{} is damaged, or is no checkpoint of 'verify'. Name another file.",
                     shown(file));
  }
  return checker;
}

Command verify_command() {
  return {"verify",
          "Check a proof that 'solve' has written",
          {{"FILE", "", "The proof, or - for a pipe", Count::one},
           {"--checkpoint", "FILE", "Keep the progress in this file, and go on from it"},
           {"--json", "", "Print the result as JSON"}},
          "amazons-host solve --board \"1qq1/q2q/4/Q2Q/1QQ1 w\" --proof - | amazons-host verify -",
          run_verify};
}

}  // namespace amazons::host
