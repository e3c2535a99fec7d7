#include "players/stdio/stdio_player.hpp"

#include <fmt/format.h>

#include <amazons/notation.hpp>
#include <utility>

#include "core/base/text.hpp"
#include "core/protocol/fairy_dialect.hpp"
#include "os/clock.hpp"
#include "os/interrupt.hpp"
#include "os/line_buffer.hpp"
#include "os/machine_fault.hpp"
#include "os/process/sandbox.hpp"
#include "players/plugin/sanitizer.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kTimeToQuit{1000};
constexpr std::size_t kMostOptions = 1000;

}  // namespace

// One request, from its sending to its answer.
struct StdioPlayer::Wait {
  std::string_view request;
  std::string_view answer;
  Duration allowed;
  SearchMonitor& monitor;
  ClockKind clock = ClockKind::wall;
  Instant start = Clock::now();
  Instant cpu_read_at = start;
  Instant last_open = start;
  bool late = false;
  bool stop_sent = false;
  std::size_t other_lines = 0;
  std::string last_line = {};

  // The CPU clock never runs out for a bot that sleeps, so it has a generous limit on real time
  // too.
  Duration longest() const {
    return clock == ClockKind::cpu ? 10 * allowed + std::chrono::seconds(5) : allowed;
  }

  void ignore(std::string_view line) {
    ++other_lines;
    last_line = line.substr(0, 200);
  }
};

StdioPlayer::~StdioPlayer() { quit(); }

void StdioPlayer::connect(SearchMonitor& monitor) {
  if (setup_.plays_in_copy) scratch_.emplace();
  launch_ = setup_.launch(scratch_ ? scratch_->path() : fs::path());
  start_process(monitor);
}

void StdioPlayer::start_process(SearchMonitor& monitor) {
  try {
    child_ = Child::start(launch_, [this](std::string_view text) { errors_.append(text); });
  } catch (const StartError& error) {
    throw Forfeit(Reason::crash, error.what());
  }

  Identity identity;
  send("uci\n");
  for (Wait wait{"uci", "uciok", setup_.timeout, monitor};;) {
    const std::string_view line = next_line(wait);
    std::string_view rest = line;
    const std::string_view word = take_word(rest);
    if (word == "uciok") break;
    if (word == "id") parse_id(rest, identity);
    if (word == "option" && identity.options.size() < kMostOptions) {
      if (auto option = parse_option(rest.substr(0, 8 * kKiB))) identity.options.push_back(*option);
    }
    wait.ignore(line);
  }
  identity_ = std::move(identity);
  choose_dialect();
  for (const OptionValue& option : options_) unsent_options_ += format_setoption(option);
}

void StdioPlayer::choose_dialect() {
  try {
    const bool is_fairy = speaks_fairy_dialect(identity_);
    position_ = PositionWriter(is_fairy);
    unsent_options_ = is_fairy ? format_setoption(fairy_variant()) : "";
    if (is_fairy) identity_.longest_side = kFairyBoardSize;
  } catch (const Forfeit& forfeit) {
    fail(forfeit.reason(), forfeit.what());
  }
}

void StdioPlayer::set_option(const OptionValue& option) {
  std::erase_if(options_, [&](const OptionValue& old) { return old.name == option.name; });
  options_.push_back(option);
  unsent_options_ += format_setoption(option);
}

void StdioPlayer::new_game() {
  SearchMonitor unwatched;
  // What it wrote in earlier games must not take it past its limit in this one.
  const Quota& quota = launch_.quota;
  if (quota.disk_mb &&
      std::cmp_greater(bytes_in_scratch(), (quota.bytes_given + quota.most_bytes()) / 2))
    quit();
  const bool has_played = std::exchange(has_played_, false);
  if (has_played && scratch_ && setup_.keeps_game_in_files) quit();
  if (child_) {
    if (has_played) clear_logs();
    try {
      get_ready(unwatched);
      return;
    } catch (const Forfeit&) {  // NOLINT(bugprone-empty-catch)
      // What became of a process after its last game must not decide the next one.
    }
  }
  clear_logs();
  connect(unwatched);
  get_ready(unwatched);
}

void StdioPlayer::clear_logs() {
  errors_.clear();
  transcript_.clear();
}

void StdioPlayer::restart(SearchMonitor& monitor) {
  if (child_) return;
  setup_.keeps_game_in_files ? start_process(monitor) : connect(monitor);
  get_ready(monitor, !setup_.keeps_game_in_files);
}

void StdioPlayer::get_ready(SearchMonitor& monitor, bool for_new_game) {
  send_with_options(for_new_game ? "ucinewgame\nisready\n" : "isready\n");
  for (Wait wait{"isready", "readyok", setup_.timeout, monitor};;) {
    const std::string_view line = next_line(wait);
    if (std::string_view rest = line; take_word(rest) == "readyok") break;
    wait.ignore(line);
  }
  if (announced_) fail(announced_->reason(), announced_->what());
  forgive_cpu();
}

BestMove StdioPlayer::choose(const MoveRequest& request, SearchMonitor& monitor) {
  restart(monitor);
  while (auto line = child_->take_line()) {
    hear(*line);
    if (take_word(*line) == "bestmove") {
      fail(Reason::protocol, "sent a 'bestmove' that was not asked for. Send one for each 'go'.");
    }
  }
  if (!identity_.fits(request.game.start())) {
    fail(Reason::protocol, fmt::format("plays only {}.", identity_.describe_boards()));
  }
  has_played_ = true;
  request_ = position_.line_for(request.game);
  request_ += '\n';
  append_go(request_, request.search, request.search_moves, position_.in_fairy_dialect());
  Wait wait{"go", "bestmove", request.allowed, monitor, request.clock};
  send_with_options(request_);

  for (BestMove answer;;) {
    const std::string_view line = next_line(wait);
    std::string_view rest = line;
    const std::string_view word = take_word(rest);
    if (word == "bestmove") {
      answer.move = read_move(rest);
      return answer;
    }
    wait.ignore(line);
    if (word != "info") continue;
    if (line == kKeptRunningLine) {
      answer.kept_running = true;
      continue;
    }
    const Info info = parse_info(rest);
    if (info.score && info.multipv <= 1) answer.score = info.score;
    try {
      monitor.report(info);
    } catch (...) {
      discard();
      throw;
    }
  }
}

std::optional<Move> StdioPlayer::read_move(std::string_view arguments) {
  const std::string_view text = trim(arguments);
  const std::string_view word = take_word(arguments);
  if (word == "none" || word == "(none)") {
    if (announced_) fail(announced_->reason(), announced_->what());
    fail(Reason::protocol, "answered 'bestmove none', but it has a legal move.");
  }
  announced_.reset();
  if (word == "resign") return std::nullopt;
  std::string_view rest = text;
  if (const auto move = take_move(rest); move && (rest.empty() || rest.front() <= ' ')) {
    return move;
  }
  fail(Reason::protocol,
       fmt::format("answered 'bestmove {}', which is not a move. Write one like d1-d7/g7.",
                   excerpt(text)));
}

std::string_view StdioPlayer::next_line(Wait& wait) {
  const Instant deadline = wait.start + wait.longest();
  while (true) {
    if (const auto line = child_->take_line()) {
      hear(*line);
      return *line;
    }
    if (child_->exit_status() || wait.late) fail_silent(wait);
    const Instant now = Clock::now();
    wait.late = is_late(wait, now);  // It gets one last look, in case the host was the slow one.
    if (!child_->output_closed()) wait.last_open = now;
    if (now > wait.last_open + kTimeToQuit) fail(Reason::crash, "closed its standard output.");
    try {
      if (wait.monitor.should_stop() && wait.request == "go" && !wait.stop_sent) {
        wait.stop_sent = true;
        send("stop\n");
      }
      child_->wait(wait.late ? now : deadline);
    } catch (...) {
      discard();
      throw;
    }
  }
}

bool StdioPlayer::is_late(Wait& wait, Instant now) {
  constexpr Milliseconds kBetweenCpuReadings{10};
  if (now > wait.start + wait.longest()) return true;
  if (wait.clock == ClockKind::wall || now < wait.cpu_read_at + kBetweenCpuReadings) return false;
  wait.cpu_read_at = now;
  return cpu_of_turn() > wait.allowed;
}

void StdioPlayer::hear(std::string_view line) {
  transcript_.append_line("< ", line.substr(0, 8 * kKiB));
  if (line.size() > kMaxLineLength) {
    fail(Reason::protocol, fmt::format("printed a line of over 1 MiB: '{}'", excerpt(line, 40)));
  }
  if (take_word(line) != "info") return;
  if (auto forfeit = parse_info_error(line)) announced_ = std::move(forfeit);
}

void StdioPlayer::send(std::string_view lines) {
  child_->send(lines);
  while (!lines.empty()) transcript_.append_line("> ", take_line(lines));
}

void StdioPlayer::send_with_options(std::string_view lines) {
  if (unsent_options_.empty()) {
    send(lines);
  } else {
    send(std::exchange(unsent_options_, {}).append(lines));
  }
}

std::string StdioPlayer::describe_lateness(const Wait& wait) {
  return fmt::format("did not answer '{}' with '{}' in {} ms; {} ms{} were allowed.{}",
                     wait.request, wait.answer, whole_ms(Clock::now() - wait.start),
                     whole_ms(wait.allowed), wait.clock == ClockKind::cpu ? " of CPU" : "",
                     describe_cpu(wait.request == "go" ? cpu_of_turn() : std::nullopt));
}

void StdioPlayer::fail_silent(const Wait& wait) {
  if (const auto& status = child_->exit_status()) {
    rule_out_shutdown(*status);
    if (announced_) fail(announced_->reason(), announced_->what());
    const bool adapter_failed = setup_.is_foreign && status->code == kExitMachineFault;

    if (adapter_failed && !launch_.confined) {
      throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again),
                              "amazons-adapter has run short: " + errors_.last_lines());
    }
    // A bot that is not trusted must not get a second chance by a signal to itself.
    const bool is_in_doubt = adapter_failed || (status->by_system && !launch_.confined);
    fail(Reason::crash,
         fmt::format("{} before it answered '{}'.", status->describe(), wait.request),
         is_in_doubt ? Culprit::machine : Culprit::bot);
  }
  std::string cause = describe_lateness(wait);
  if (wait.other_lines > 0) {
    cause += fmt::format(" It printed {}, the last being '{}'.",
                         count_of(wait.other_lines, "other line"), excerpt(wait.last_line));
  }
  if (const auto unfinished = child_->unfinished_line(); !unfinished.empty()) {
    cause += fmt::format(" It printed '{}' with no line end.", excerpt(unfinished));
  } else if (child_->has_unread_input()) {
    cause += " It is not reading its input.";
  } else if (wait.other_lines == 0 && wait.request != "go") {
    cause += " Does it flush its output after each line?";
  }
  if (wait.request != "go")
    cause += " If it is slow to start, as when it loads a model, raise --timeout.";
  if (wait.request == "go" && !setup_.advice_if_late.empty()) {
    cause.append(" ").append(setup_.advice_if_late);
    if (!setup_.advice_if_waiting.empty() && child_->may_wait_for_input()) {
      cause.append(" ").append(setup_.advice_if_waiting);
    }
  }
  fail(Reason::time, cause);
}

void StdioPlayer::fail(Reason reason, std::string cause, Culprit culprit) {
  discard();
  std::string errors = sanitizer_error_in(errors_.text());
  if (errors.empty()) errors = errors_.last_lines();
  // Its author knows its files by their own names.
  if (scratch_) errors = replace_all(errors, (scratch_->path() / "bot" / "").string(), "");
  throw Forfeit(reason, Failure{std::move(cause), errors, culprit});
}

void StdioPlayer::discard() {
  announced_.reset();
  if (!child_) return;
  child_->kill();
  cpu_of_ended_ += child_->cpu_time({});
  child_.reset();
}

void StdioPlayer::pause() {
  if (child_ && !setup_.trusted) child_->pause();
}

std::optional<Duration> StdioPlayer::cpu_time(Duration most_age) {
  return cpu_of_ended_ + (child_ ? child_->cpu_time(most_age) : Duration());
}

std::uintmax_t StdioPlayer::bytes_in_scratch() const {
  return scratch_ ? size_on_disk(scratch_->path()) : 0;
}

PlayerLogs StdioPlayer::logs() {
  if (child_) child_->collect_errors();
  return {errors_.text(), transcript_.text()};
}

bool StdioPlayer::quit() {
  if (!child_) return true;
  send("quit\n");
  child_->close_input();
  const bool ended = child_->wait_for_exit(Clock::now() + kTimeToQuit / (interrupted() ? 10 : 1));
  discard();
  return ended;
}

}  // namespace amazons::host
