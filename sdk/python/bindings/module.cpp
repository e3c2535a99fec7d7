// amazons._core: the SDK's rules, for the package's Python code. src/amazons/_core.pyi has its
// types.
#include <pybind11/operators.h>
#include <pybind11/stl.h>

#include <amazons/fen.hpp>
#include <amazons/random.hpp>
#include <amazons/territory.hpp>

#include "games.hpp"

namespace amazons::python {

namespace {

Move move_from_text(const std::string& text) {
  if (const auto move = parse_move(text)) return *move;
  throw std::invalid_argument(py::str("{!r:.40}").format(text).cast<std::string>() +
                              " is not a move. Write one like 'd1-d7/g7'.");
}

void bind_move(py::module_& module) {
  py::class_<Move> type(module, "Move", R"(A move, on any board.

>>> move = Move("D1 D7 G7")
>>> str(move), move.from_square, move.to_square, move.arrow_square
('d1-d7/g7', 'd1', 'd7', 'g7')
)");
  type.attr("__module__") = "amazons";
  const auto text = [](Move move) { return to_string(move); };
  type.def(py::init(&move_from_text), py::arg("text"))
      .def_static("from_uci", &move_from_text, py::arg("text"))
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

// Square i of the result takes what is on square `sources[i]`.
Position rearranged(const Position& position, int width, int height,
                    const std::vector<std::int64_t>& sources) {
  Position result(width, height, position.to_move());
  for (int i = 0; i < count_squares(result); ++i)
    result.set(square_of(result, i), position.at(square_of(position, sources.at(i))));
  return result;
}

py::array_t<std::int8_t> territory_of(const Position& position, bool by_king) {
  const Territory territory(position, by_king ? Territory::Metric::king : Territory::Metric::queen);
  return grid_of(position, [&](Square square) {
    const auto owner = territory.owner(square);
    return !owner ? 0 : owner == position.to_move() ? 1 : -1;
  });
}

void bind_position(py::module_& module) {
  py::class_<Position>(module, "Position")
      .def(py::init(&parse_fen))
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
      .def("has_move", &Position::has_move)
      .def("legal_moves", &Position::legal_moves)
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
             return Move{square_of(position, from), square_of(position, to),
                         square_of(position, arrow)};
           })
      .def("random_move",
           [](const Position& position, std::uint64_t seed) {
             if (!position.has_move()) throw std::invalid_argument("the game is over.");
             Random random(seed);
             return random_move(position, random);
           })
      .def("rearranged", &rearranged)
      .def("territory", &territory_of)
      .def("observe_along", &observe_along);
}

}  // namespace

}  // namespace amazons::python

PYBIND11_MODULE(_core, module) {
  using namespace amazons::python;
  py::dict starts;
  for (const auto& [name, fen] : amazons::kNamedStarts) starts[py::cast(name)] = fen;
  module.attr("NAMED_STARTS") = starts;
  module.attr("PLANES") = static_cast<int>(kPlanes);
  module.def("column_name", &amazons::column_name);
  bind_move(module);
  bind_position(module);
  py::class_<Games>(module, "Games")
      .def(py::init<std::size_t, const amazons::Position&>())
      .def("reset", &Games::reset)
      .def("step", &Games::step)
      .def("position", &Games::position);
}
