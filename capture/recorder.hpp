// Turns the layer's notices into cases on disk, and remembers which program each call was about.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "capture/includes.hpp"

namespace clstress::capture {

// What capture/layer/protocol.h sends before a call.
struct Notice {
  pid_t process = 0;
  std::string call;
  Submission submission;
  std::vector<std::string> programs;
  std::string device;
  std::string library;
};

struct RecordedProgram {
  std::filesystem::path file;  // Empty for a program that has no source.
  std::string device;
  std::string library;
};

class Recorder {
 public:
  explicit Recorder(std::filesystem::path folder);

  // The program that the call is about, on disk by now. One that cannot be written sets `failure`.
  RecordedProgram enter(const Notice& notice);
  void remember(pid_t process, const std::string& handle, const RecordedProgram& program);

  std::set<std::filesystem::path> files;
  unsigned without_source = 0;
  std::string failure;

 private:
  RecordedProgram recalled(pid_t process, const std::string& handle) const;
  RecordedProgram compiled(const Notice& notice);
  RecordedProgram linked(const Notice& notice);
  std::filesystem::path save(const TestCase& test);

  std::filesystem::path folder_;
  std::map<std::pair<pid_t, std::string>, RecordedProgram> programs_;
};

}  // namespace clstress::capture
