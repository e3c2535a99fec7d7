#include "training/float_net.hpp"

#include <utility>

namespace otrera {

LearningNet::LearningNet(Net net) : Net(std::move(net)), transposed(rows()) {
  for (int phase = 0; phase < kPhases; ++phase)
    for_each_parameter(phase, [&](const Parameter& each, std::size_t at) { transpose(each, at); });
}

void LearningNet::transpose(const Parameter& parameter, std::size_t at) {
  if (!parameter.is_matrix) return;
  for (std::size_t i = 0; i < parameter.rows; ++i) {
    for (std::size_t j = 0; j < kWidth; ++j) transposed[at + j][i] = weights[at + i][j];
  }
}

Layer FloatNet::weights(std::size_t part, const Parameter& parameter) {
  const std::size_t at = part + parameter.first;
  return {&net_.weights[at], &gradient_[at], parameter.rows, parameter.scale, &net_.transposed[at]};
}

void FloatNet::add_by_side(const Layer& result, const Layer& source, std::size_t part,
                           const std::array<Parameter, 2>& matrices) {
  const std::size_t movers = graph_->movers;
  const std::size_t others = graph_->amazons - movers;
  tape_.add_product(result.part(0, movers), source.part(0, movers), weights(part, matrices[0]));
  tape_.add_product(result.part(movers, others), source.part(movers, others),
                    weights(part, matrices[1]));
}

void FloatNet::add_from_nearest_amazons(const Layer& result, std::size_t part,
                                        const std::array<Parameter, 2>& message) {
  const Layer messages = tape_.zeros(amazons_.rows);
  add_by_side(messages, amazons_, part, message);
  tape_.add_sums(result, messages, lists_.nearest_amazons);
}

void FloatNet::look_at(const Board& board) {
  kernels_.build_graph(board, *graph_);
  lists_.fill_from(*graph_, net_.blocks > 0);
  tape_.clear();
  core_ = net_.core_at(graph_->phase);
  head_ = net_.head_at(graph_->phase);
  projected_ = {};
  embed();
  for (std::size_t i = 0; i < net_.blocks; ++i) run_block(net_.block_at(graph_->phase, i));
  update_amazons(core_, kCore.amazons);
  summarise();
}

void FloatNet::embed() {
  amazons_ = tape_.sums(table().times(kClaimScale), lists_.claims);
  tape_.add_sums(amazons_, table().times(kAmazonFeatureScale), lists_.amazon_features);
  tape_.relu(amazons_);

  const Layer first = tape_.sums(table(), lists_.square_features);
  add_from_nearest_amazons(first, core_, kCore.amazon_message);
  tape_.relu(first);

  squares_ =
      tape_.sums(tape_.product(first, weights(core_, kCore.square_message)), lists_.neighbours);
  tape_.add(squares_, first);
  tape_.relu(squares_);
}

void FloatNet::update_amazons(std::size_t part, const Part::AmazonUpdate& update) {
  const std::array sources{amazons_, tape_.sums(squares_, lists_.adjacent_squares),
                           tape_.sums(squares_, lists_.squares_in_reach),
                           tape_.sums(squares_, lists_.controlled_squares)};
  amazons_ = tape_.sums(weights(part, update.bias), lists_.side);
  for (std::size_t i = 0; i < sources.size(); ++i)
    add_by_side(amazons_, sources[i], part, {update.from[0][i], update.from[1][i]});
  tape_.relu(amazons_);
}

void FloatNet::run_block(std::size_t part) {
  update_amazons(part, kBlock.amazons);
  const Layer mixed = tape_.copy(squares_);
  tape_.add_gated(mixed, tape_.sums(squares_, lists_.neighbours),
                  weights(part, kBlock.neighbour_gate));
  tape_.add_gated(mixed, tape_.sums(tape_.sums(squares_, lists_.lines), lists_.lines_through),
                  weights(part, kBlock.line_gate));

  const Layer hidden = tape_.product(mixed, weights(part, kBlock.hidden));
  add_from_nearest_amazons(hidden, part, kBlock.amazon_message);
  tape_.add(hidden, weights(part, kBlock.bias));
  tape_.relu(hidden);

  const Layer before = std::exchange(squares_, tape_.product(hidden, weights(part, kBlock.output)));
  tape_.add(squares_, before);
  tape_.relu(squares_);
}

void FloatNet::summarise() {
  sums_ = {tape_.sums(squares_, lists_.all_squares), tape_.sums(amazons_, lists_.mover_amazons),
           tape_.sums(amazons_, lists_.other_amazons)};
  summary_ = tape_.sums(table(), lists_.board_features);
  for (std::size_t i = 0; i < sums_.size(); ++i)
    tape_.add_product(summary_, sums_[i], weights(core_, kCore.summary[i]));
  tape_.relu(summary_);

  // These are the largest numbers. The engine's integers must hold them, also on boards that are
  // larger than any of the training's.
  constexpr float kRoom = 0.5F * INT16_MAX;
  Tape::keep_within(sums_[0], kRoom / (1 << kCoarseBits));
  for (const Layer& fine : {sums_[1], sums_[2], summary_})
    Tape::keep_within(fine, kRoom / (1 << kFineBits));
}

Layer FloatNet::value_outputs() {
  const Layer second = tape_.product(summary_, weights(head_, kValueHead.second));
  tape_.add(second, weights(head_, kValueHead.second_bias));
  tape_.relu(second);
  const Layer outputs = tape_.zeros(1);
  for (std::size_t i = 0; i < kValueHead.outputs.size(); ++i) {
    tape_.add_dots(outputs, i < sums_.size() ? sums_[i] : second,
                   weights(head_, kValueHead.outputs[i]));
  }
  return outputs;
}

int FloatNet::row_of(Square square) const {
  const int cell = cell_of(square);
  if (graph_->square_at[cell] != kNoNeighbour) return graph_->square_at[cell];
  std::size_t amazon = 0;
  while (graph_->amazon[amazon].cell != cell) ++amazon;
  return static_cast<int>(graph_->squares + amazon);
}

void FloatNet::add_counts(const Layer& first, const Layer& bias, const Part::MoveHead& head,
                          const Board& board, std::span<const Move> moves) {
  const std::array changes{tape_.inputs(first.rows), tape_.inputs(first.rows)};
  const std::array base{tape_.inputs(1), tape_.inputs(1)};
  MoveCounts counts;
  for (std::size_t start = 0; start < moves.size(); start += kBatch) {
    const std::size_t lanes = std::min(kBatch, moves.size() - start);
    kernels_.count_after_moves(board, moves.subspan(start, lanes), counts);
    for (std::size_t i = 0; i < kMoveCounts; ++i) {
      float& before = (*base[i / kWidth].values)[i % kWidth];
      if (start == 0) before = counts[i][0];
      for (std::size_t lane = start == 0 ? 1 : 0; lane < lanes; ++lane) {
        changes[i / kWidth].values[start + lane - 1][i % kWidth] =
            static_cast<float>(counts[i][lane]) - before;
      }
    }
  }
  for (std::size_t i = 0; i < changes.size(); ++i) {
    tape_.add_product(first, changes[i], weights(head_, head.changes[i]));
    tape_.add_product(bias, base[i], weights(head_, head.base[i]));
  }
}

void FloatNet::add_step_rows(const Layer& first, const Layer& bias, std::span<const Move> steps) {
  MoveLists& lists = step_lists_;
  lists.length.clear();
  lists.squares.clear();
  for (const Move step : steps.subspan(1)) {
    lists.length.add(patterns().offset(step.from, step.to));
    lists.length.end_list();
    lists.squares.add(row_of(step.from));
    lists.squares.add(row_of(step.to));
    lists.squares.end_list();
  }
  tape_.add_sums(first, weights(head_, kPolicyHead.steps.length), lists.length);
  tape_.add_sums(first, projected_, lists.squares);
  tape_.add_product(bias, summary_, weights(head_, kPolicyHead.from_summary));
}

// A matrix of keys has only kKeyWidth rows, so it takes only a row's key.
void FloatNet::add_arrow_rows(const Layer& first, const Layer& bias, std::span<const Move> moves) {
  MoveLists& lists = arrow_lists_;
  for (Lists* each : {&lists.length, &lists.from_origin, &lists.squares}) each->clear();
  for (const auto [from, to, arrow] : moves.subspan(1)) {
    lists.length.add(patterns().offset(to, arrow));
    lists.from_origin.add(patterns().offset(from, arrow));
    lists.squares.add(row_of(arrow));
    for (Lists* each : {&lists.length, &lists.from_origin, &lists.squares}) each->end_list();
  }
  tape_.add_sums(first, weights(head_, kPolicyHead.arrows.length), lists.length);
  tape_.add_sums(first, weights(head_, kPolicyHead.arrow_from_origin), lists.from_origin);
  tape_.add_product(first, tape_.sums(projected_, lists.squares),
                    weights(head_, kPolicyHead.arrow_key));
  tape_.add_product(bias, projected_.part(row_of(moves[0].from), 1),
                    weights(head_, kPolicyHead.origin_key));
  tape_.add_product(bias, projected_.part(row_of(moves[0].to), 1),
                    weights(head_, kPolicyHead.step_key));
}

Layer FloatNet::scores(const Board& board, std::span<const Move> moves) {
  if (projected_.values == nullptr) {
    projected_ = tape_.zeros(squares_.rows + graph_->movers);
    tape_.add_product(projected_.part(0, squares_.rows), squares_,
                      weights(head_, kPolicyHead.from_square));
    tape_.add_product(projected_.part(squares_.rows, graph_->movers),
                      amazons_.part(0, graph_->movers), weights(head_, kPolicyHead.from_amazon));
    Tape::keep_within(projected_, float{INT8_MAX} / (1 << kKeyBits), kKeyWidth);
  }
  const bool are_steps = moves.front() == kNoMove;
  const Part::MoveHead& head = are_steps ? kPolicyHead.steps : kPolicyHead.arrows;
  const Layer first = tape_.zeros(moves.size() - 1);
  const Layer bias = tape_.copy(weights(head_, head.bias));
  add_counts(first, bias, head, board, moves);
  are_steps ? add_step_rows(first, bias, moves) : add_arrow_rows(first, bias, moves);
  tape_.add(first, bias);
  tape_.relu(first);

  const Layer second = tape_.product(first, weights(head_, head.second));
  tape_.add(second, first);
  tape_.add(second, weights(head_, head.second_bias));
  tape_.relu(second);
  const Layer scores = tape_.zeros(first.rows);
  tape_.add_dots(scores, second, weights(head_, head.output));
  return scores;
}

}  // namespace otrera
