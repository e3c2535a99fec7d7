#include "server/tables/game_download.hpp"

#include "core/records/game_writer.hpp"

namespace amazons::host {

HttpResponse game_download(const GameRecord& record, const HttpRequest& request) {
  const std::string name = request.has("format") ? request.text("format") : "json";
  if (name == kJsonRecords.name) return to_json_line(record) + '\n';
  const RecordFormat* const format = find_record_format(name);
  if (format == nullptr || format->write == nullptr)
    throw InputError("A game cannot be saved as '{}'. Choose json, pgn or sgf.", excerpt(name));
  GameWriter writer(*format);
  writer.add(record);
  std::vector<std::string> notes;
  HttpResponse response{writer.finish([&](const std::string& note) { notes.push_back(note); })};
  response.type = "text/plain; charset=utf-8";
  if (!notes.empty())
    response.headers["Amazons-Note"] = percent_encoded("Saved, but " + join(notes, " Also, "));
  return response;
}

}  // namespace amazons::host
