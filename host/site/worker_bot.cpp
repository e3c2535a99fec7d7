#include "site/worker_bot.hpp"

#include <emscripten/bind.h>

#include <amazons/notation.hpp>
#include <random>
#include <utility>

#include "core/base/text.hpp"
#include "core/protocol/position_line.hpp"

namespace amazons::host {
namespace {

using emscripten::val;

// Its failure is never a forfeit, since that is most likely the browser's.
class WorkerBot final : public SeatedBot {
 public:
  WorkerBot(const std::string& plugin, std::vector<OptionValue> options,
            std::function<void()> on_news)
      : on_news_(std::move(on_news)),
        worker_(val::module_property("startEngine")(plugin,
                                                    val(this, emscripten::allow_raw_pointers()))) {
    options.push_back({"Seed", std::to_string(std::random_device{}() / 2)});
    std::string lines;
    for (const OptionValue& option : options) lines += format_setoption(option);
    worker_.call<void>("send", lines + "ucinewgame\nisready\n");
  }
  ~WorkerBot() override { quit(); }

  void go(const MoveRequest& request) override {
    cancel();
    job_ = position_.line_for(request.game) + '\n';
    append_go(job_, request.search);
    begin_job();
  }

  void cancel() override {
    if (std::exchange(is_wanted_, false)) worker_.call<void>("stop");
    job_.clear();
    reply_.reset();
    status_.lines.clear();
    status_.thinking_since.reset();
  }

  void quit() override { worker_.call<void>("quit"); }
  Status status() const override { return status_; }
  std::optional<MoveReply> take_reply() override { return std::exchange(reply_, std::nullopt); }
  bool finished() const override { return true; }

  void hear(const std::string& lines) {
    for (std::string_view rest = lines; !rest.empty() && !status_.problem;)
      hear_line(take_line(rest));
    on_news_();
  }

  void fail(const std::string& cause) {
    quit();
    is_busy_ = true;
    status_ = {.problem = Failure{cause}};
    on_news_();
  }

 private:
  void begin_job() {
    if (is_busy_ || job_.empty()) return;
    is_busy_ = is_wanted_ = true;
    reports_ = {};
    status_.info = {};
    status_.thinking_since = Clock::now();
    worker_.call<void>("send", std::exchange(job_, {}));
  }

  void hear_line(std::string_view line) {
    const std::string_view word = take_word(line);
    if (word == "info") hear_info(line);
    if (word == "readyok") status_.limits.emplace();
    if (word == "bestmove" && std::exchange(is_wanted_, false)) {
      reply_ = {.answer = {parse_move(take_word(line)), reports_.info.score},
                .used = Clock::now() - std::exchange(status_.thinking_since, std::nullopt).value()};
      status_.lines = reports_.rounds.latest();
    }
    if (word == "readyok" || word == "bestmove") {
      is_busy_ = false;
      begin_job();
    }
  }

  void hear_info(std::string_view arguments) {
    if (const auto error = parse_info_error(arguments)) return fail(error->what());
    if (!is_wanted_) return;
    reports_.add(parse_info(arguments));
    status_.info = reports_.info;
    status_.lines = reports_.rounds.whole();
  }

  std::function<void()> on_news_;
  val worker_;
  PositionWriter position_;
  std::string job_;         // It waits until the worker is free.
  bool is_busy_ = true;     // With starting, or with a search.
  bool is_wanted_ = false;  // That search.
  SearchReports reports_;
  Status status_;
  std::optional<MoveReply> reply_;
};

}  // namespace

BotStarter worker_starter(const std::string& plugin, const std::vector<OptionValue>& options) {
  return [=](const Position&, const std::function<void()>& on_news) {
    return std::make_unique<WorkerBot>(plugin, options, on_news);
  };
}

EMSCRIPTEN_BINDINGS(worker_bot) {
  emscripten::class_<WorkerBot>("WorkerBot")
      .function("hear", &WorkerBot::hear)
      .function("fail", &WorkerBot::fail);
}

}  // namespace amazons::host
