// A journal that is read as a file of games. Its games wait here, to come out in the order of their
// ids, and only if they count.
#pragma once

#include <functional>
#include <istream>
#include <map>
#include <string>

#include "core/journal/journal_reader.hpp"

namespace amazons::host {

class JournalQueue {
 public:
  // A later header can make earlier games void, so it looks ahead for them if the stream allows.
  JournalQueue(std::istream& bytes, std::function<void(GameRecord&&)> visit);

  // Throws InputError if it voids games that may have come out already.
  void add_header(Plan plan);
  void add(GameRecord&& game);

  // Returns how many games did not count.
  std::size_t finish();

 private:
  struct Waiting {
    GameRecord game;
    std::string run_id;
  };

  void pass_on_first();

  std::function<void(GameRecord&&)> visit_;
  std::map<std::string, JournalReader> readers_;  // By run, since journals may have been joined.
  std::string run_id_;
  std::multimap<std::size_t, Waiting> waiting_;
  std::size_t passed_on_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace amazons::host
