// amazons._core: the SDK's rules, for the package's Python code. src/amazons/_core.pyi has its
// types.
#include <pybind11/operators.h>
#include <pybind11/stl.h>

#include <amazons/fen.hpp>
#include <amazons/random.hpp>
#include <amazons/territory.hpp>

#include "games.hpp"
#include "searches.hpp"

namespace amazons::python {

namespace {

[[noreturn]] void fail_as_no_move(const py::object& given, PyObject* error, const char* way_out) {
  py::set_error(error, py::str("{!r:.40} is not a move. {}").format(given, way_out));
  throw py::error_already_set();
}

Move as_move(const py::object& given) {
  if (!py::isinstance<py::str>(given)) {
    if (py::isinstance<Move>(given)) return given.cast<Move>();
    fail_as_no_move(given, PyExc_TypeError, "Give a Move, or text like 'd1-d7/g7'.");
  }
  if (const auto move = parse_move(std::string(py::str(given)))) return *move;
  if (const auto move = parse_move(std::string(py::str(given.attr("strip")())))) return *move;
  fail_as_no_move(given, PyExc_ValueError, "Write one like 'd1-d7/g7'.");
}

void bind_move(py::module_& module) {
  py::class_<Move> type(module, "Move", R"(A move, on any board.

>>> move = Move("D1 D7 G7")
>>> str(move), move.from_square, move.to_square, move.arrow_square
('d1-d7/g7', 'd1', 'd7', 'g7')
)");
  type.attr("__module__") = "amazons";
  module.def("as_moves", [](const std::vector<py::object>& given) {
    std::vector<Move> moves(given.size());
    std::ranges::transform(given, moves.begin(), as_move);
    return moves;
  });
  const auto text = [](Move move) { return to_string(move); };
  type.def(py::init(&as_move), py::arg("text"))
      .def(py::init([](const py::args&, const py::kwargs&) -> Move {
        throw py::type_error("Move takes one text, as in Move('d1-d7/g7').");
      }))
      .def_static("from_uci", &as_move, py::arg("text"))
      .def("uci", text)
      .def("__str__", text)
      .def("__repr__", [](Move move) { return "Move('" + to_string(move) + "')"; })
      .def("__eq__", std::equal_to<Move>(), py::is_operator())
      .def("__hash__", [](Move move) { return std::hash<std::string>()(to_string(move)); })
      .def("__reduce__",
           [](Move move) {
             return py::make_tuple(py::type::of<Move>(), py::make_tuple(to_string(move)));
           })
      .def_property_readonly("from_square", [](Move move) { return to_string(move.from); })
      .def_property_readonly("to_square", [](Move move) { return to_string(move.to); })
      .def_property_readonly("arrow_square", [](Move move) { return to_string(move.arrow); });
}

void require_legal(const Position& position, Move move) {
  if (const auto cause = why_illegal(position, move))
    throw std::invalid_argument(to_string(move) + " is illegal: " + *cause + '.');
}

// The top rank comes first.
template <class ValueAt>
py::array_t<std::int8_t> grid_of(const Position& position, ValueAt value_at) {
  py::array_t<std::int8_t> grid({position.height(), position.width()});
  for (int i = 0; i < count_squares(position); ++i)
    grid.mutable_data()[i] = static_cast<std::int8_t>(value_at(square_of(position, i)));
  return grid;
}

// Square i of the image takes what is on square `sources[i]`, and the moves go along.
std::pair<Position, std::vector<Move>> image_of(const Position& position, std::vector<Move> moves,
                                                int width, int height, const Actions& sources) {
  Position image(width, height, position.to_move());
  std::vector<Square> targets(count_squares(position));
  for (int i = 0; i < count_squares(image); ++i) {
    const Square source = square_of(position, sources.at(i));
    image.set(targets[action_of(position, source)] = square_of(image, i), position.at(source));
  }
  for (Move& move : moves) {
    for (Square* square : {&move.from, &move.to, &move.arrow})
      *square = targets.at(action_of(position, *square));
  }
  return {image, moves};
}

py::array_t<std::int8_t> territory_of(const Position& position, bool by_king) {
  const Territory territory(position, by_king ? Territory::Metric::king : Territory::Metric::queen);
  return grid_of(position, [&](Square square) {
    const auto owner = territory.owner(square);
    return !owner ? 0 : owner == position.to_move() ? 1 : -1;
  });
}

// Counts from the end if it is negative.
Move nth_move(Position& position, std::int64_t index) {
  if (index < 0) index += static_cast<std::int64_t>(perft(position, 1));
  std::optional<Move> found;
  position.for_each_move([&](Move move) {
    if (index-- == 0) found = move;
  });
  if (!found) throw py::index_error("there are not so many legal moves.");
  return *found;
}

std::optional<int> cell_at(const Position& position, const py::str& name) {
  const auto square = parse_square(std::string(name));
  if (!square || !position.contains(*square)) return std::nullopt;
  return static_cast<int>(position.at(*square));
}

void bind_position(py::module_& module) {
  py::class_<Position>(module, "Position")
      .def(py::init([](const py::str& fen) { return parse_fen(std::string(fen)); }))
      .def("__eq__", std::equal_to<Position>(), py::is_operator())
      .def("copy", [](const Position& position) { return position; })
      .def("fen", &to_fen)
      .def_property_readonly("width", &Position::width)
      .def_property_readonly("height", &Position::height)
      .def_property_readonly("turn",
                             [](const Position& position) { return to_string(position.to_move()); })
      .def("cells",
           [](const Position& position) {
             return grid_of(position, [&](Square square) { return position.at(square); });
           })
      .def("cell_at", &cell_at)
      .def("has_move", &Position::has_move)
      .def("legal_moves", &Position::legal_moves)
      .def("nth_move", &nth_move)
      .def("count_moves", [](Position& position) { return perft(position, 1); })
      .def("is_legal",
           [](const Position& position, Move move) { return !why_illegal(position, move); })
      .def("play",
           [](Position& position, Move move) {
             require_legal(position, move);
             position.play(move);
           })
      .def("undo",
           [](Position& position, Move move) {
             if (!std::ranges::all_of(std::array{move.from, move.to, move.arrow},
                                      [&](Square square) { return position.contains(square); }))
               throw std::invalid_argument(to_string(move) + " is off the board.");
             position.undo(move);
           })
      .def("actions_of",
           [](const Position& position, Move move) {
             require_legal(position, move);
             return std::tuple(action_of(position, move.from), action_of(position, move.to),
                               action_of(position, move.arrow));
           })
      .def("move_of",
           [](const Position& position, std::int64_t from, std::int64_t to, std::int64_t arrow) {
             game_after(position, {from, to, arrow});
             return Move{square_of(position, from), square_of(position, to),
                         square_of(position, arrow)};
           })
      .def("random_move",
           [](const Position& position, std::uint64_t seed) {
             if (!position.has_move()) throw std::invalid_argument("the game is over.");
             Random random(seed);
             return random_move(position, random);
           })
      .def("image", &image_of)
      .def("territory", &territory_of)
      .def("planes_after", &planes_after)
      .def("mask_after", &mask_after)
      .def("observe_along", &observe_along)
      .def("node_bytes", &SearchTree::node_bytes);
}

void bind_games(py::module_& module) {
  py::class_<Games>(module, "Games")
      .def(py::init<std::size_t, const Position&, int>())
      .def(py::init<const Games::Saved&>())
      .def("__reduce__",
           [](const Games& games) {
             return py::make_tuple(py::type::of<Games>(), py::make_tuple(games.save()));
           })
      .def("__deepcopy__",
           [](const Games& games, const py::dict&) { return std::make_unique<Games>(games); })
      .def("reset", &Games::reset)
      .def("step", &Games::step)
      .def("positions", &Games::positions);
}

void bind_searches(py::module_& module) {
  py::class_<Searches>(module, "Searches")
      .def(py::init<const Position&, std::uint32_t, bool, std::optional<double>>())
      .def("__len__", &Searches::size)
      .def("add", &Searches::add)
      .def("stop", &Searches::stop)
      .def("next_batch", &Searches::next_batch)
      .def("evaluate", &Searches::evaluate)
      .def("take_found", &Searches::take_found);
}

}  // namespace

}  // namespace amazons::python

PYBIND11_MODULE(_core, module) {
  using namespace amazons::python;
  py::dict starts;
  for (const auto& [name, fen] : amazons::kNamedStarts) starts[py::cast(name)] = fen;
  module.attr("NAMED_STARTS") = starts;
  module.attr("PLANES") = static_cast<int>(kPlanes);
  module.attr("MAX_BOARD_SIZE") = amazons::kMaxBoardSize;
  module.attr("MOST_CONSIDERED") = MoveSearch::kMostConsidered;
  module.def("column_name", &amazons::column_name);
  bind_move(module);
  bind_position(module);
  bind_games(module);
  bind_searches(module);
}
