// A pipe that another process writes to as if it were a file.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace amazons::host {

// Once this object is gone, the writer gets an error.
class NamedPipe {
 public:
  NamedPipe();
  ~NamedPipe();

  const std::string& name() const { return name_; }

  // What has come, valid until the next call. If there is nothing, it waits a moment.
  std::string_view read();

 private:
  struct Ends;

  std::unique_ptr<Ends> ends_;
  std::string name_;
  std::string block_ = std::string(std::size_t{1} << 20, '\0');
};

}  // namespace amazons::host
