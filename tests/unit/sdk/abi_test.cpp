#include <amazons/abi.hpp>
#include <cstddef>
#include <cstring>
#include <vector>

#include "support/checks.hpp"

namespace amazons::test {
namespace {

// Compiled plugins depend on every number here. A struct may only grow at its end.
using Offsets = std::vector<std::size_t>;

TEST_CASE("the ABI's constants and moves are frozen") {
  CHECK(AMAZONS_ABI_VERSION == 1);
  CHECK(std::vector<int>{AMAZONS_EMPTY, AMAZONS_ARROW, AMAZONS_WHITE, AMAZONS_BLACK} ==
        std::vector{0, 1, 2, 3});
  CHECK(std::vector{Cell::empty, Cell::arrow, Cell::white, Cell::black} ==
        std::vector{Cell{0}, Cell{1}, Cell{2}, Cell{3}});
  CHECK(std::vector<int>{AMAZONS_SCORE_NONE, AMAZONS_SCORE_ESTIMATE, AMAZONS_SCORE_PROVEN} ==
        std::vector{0, 1, 2});
  const Move move{{1, 2}, {3, 4}, {5, 6}};
  const amazons_move theirs = to_abi(move);
  REQUIRE(sizeof theirs == 6);
  CHECK(std::memcmp(&theirs, "\1\2\3\4\5\6", 6) == 0);
  CHECK(Offsets{offsetof(amazons_square, y), offsetof(amazons_move, to),
                offsetof(amazons_move, arrow)} == Offsets{1, 2, 4});
  CHECK(from_abi(theirs) == move);
}

// The offsets are those of 64-bit machines.
#define CHECK_OFFSET(field, offset) CHECK(offsetof(Struct, field) == (offset))

TEST_CASE("the layout of amazons_info is frozen" * doctest::skip(sizeof(void*) != 8)) {
  using Struct = amazons_info;
  CHECK(sizeof(Struct) == 56);
  CHECK_OFFSET(size, 0);
  CHECK_OFFSET(depth, 4);
  CHECK_OFFSET(nodes, 8);
  CHECK_OFFSET(score_kind, 16);
  CHECK_OFFSET(score, 20);
  CHECK_OFFSET(line_number, 24);
  CHECK_OFFSET(line_length, 28);
  CHECK_OFFSET(line, 32);
  CHECK_OFFSET(text, 40);
  CHECK_OFFSET(share, 48);
}

TEST_CASE("the layout of amazons_request is frozen" * doctest::skip(sizeof(void*) != 8)) {
  using Struct = amazons_request;
  CHECK(sizeof(Struct) == 168);
  CHECK_OFFSET(size, 0);
  CHECK_OFFSET(width, 4);
  CHECK_OFFSET(height, 8);
  CHECK_OFFSET(side, 12);
  CHECK_OFFSET(board, 16);
  CHECK_OFFSET(start_board, 24);
  CHECK_OFFSET(history, 32);
  CHECK_OFFSET(history_length, 40);
  CHECK_OFFSET(budget_ms, 48);
  CHECK_OFFSET(movetime_ms, 56);
  CHECK_OFFSET(clock_ms, 64);
  CHECK_OFFSET(increment_ms, 72);
  CHECK_OFFSET(opponent_clock_ms, 80);
  CHECK_OFFSET(opponent_increment_ms, 88);
  CHECK_OFFSET(nodes, 96);
  CHECK_OFFSET(depth, 104);
  CHECK_OFFSET(seed, 112);
  CHECK_OFFSET(legal_moves, 120);
  CHECK_OFFSET(should_stop, 128);
  CHECK_OFFSET(stop_requested, 136);
  CHECK_OFFSET(report, 144);
  CHECK_OFFSET(extension, 152);
  CHECK_OFFSET(host, 160);
}

TEST_CASE("the layout of amazons_answer is frozen" * doctest::skip(sizeof(void*) != 8)) {
  using Struct = amazons_answer;
  CHECK(sizeof(Struct) == 16);
  CHECK_OFFSET(size, 0);
  CHECK_OFFSET(resign, 4);
  CHECK_OFFSET(move, 8);
}

TEST_CASE("the layout of amazons_plugin is frozen" * doctest::skip(sizeof(void*) != 8)) {
  using Struct = amazons_plugin;
  CHECK(sizeof(Struct) == 96);
  CHECK_OFFSET(size, 0);
  CHECK_OFFSET(abi_version, 4);
  CHECK_OFFSET(name, 8);
  CHECK_OFFSET(author, 16);
  CHECK_OFFSET(description, 24);
  CHECK_OFFSET(boards, 32);
  CHECK_OFFSET(options, 40);
  CHECK_OFFSET(create, 48);
  CHECK_OFFSET(destroy, 56);
  CHECK_OFFSET(set_option, 64);
  CHECK_OFFSET(new_game, 72);
  CHECK_OFFSET(choose_move, 80);
  CHECK_OFFSET(extension, 88);
}

#undef CHECK_OFFSET

}  // namespace
}  // namespace amazons::test
