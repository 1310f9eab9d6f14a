// Saves the programs that the layer reports as cases, and maps program handles to them.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "capture/includes.hpp"
#include "capture/recorded_launch.hpp"

namespace clstress::capture {

// What capture/layer/protocol.h sends before a call.
struct CallInfo {
  pid_t process = 0;
  std::string call;
  BuildInput input;
  std::vector<std::string> programs;
  std::string device;
  std::string library;
  std::string spirv;
};

class Recorder {
 public:
  explicit Recorder(std::filesystem::path folder);

  // The program that the call is about, on disk by now. One that cannot be written sets `failure`.
  RecordedProgram enter(const CallInfo& info);
  void remember(pid_t process, const std::string& handle, const RecordedProgram& program);
  RecordedProgram find_program(pid_t process, const std::string& handle) const;

  std::set<std::filesystem::path> files;
  unsigned without_source = 0;
  std::string failure;

 private:
  RecordedProgram compiled(const CallInfo& info);
  RecordedProgram linked(const CallInfo& info);
  std::filesystem::path save(const TestCase& test);

  std::filesystem::path folder_;
  std::map<std::pair<pid_t, std::string>, RecordedProgram> programs_;
};

}  // namespace clstress::capture
