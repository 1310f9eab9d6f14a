// A running campaign on stderr: a live display on a terminal, and a line now and then elsewhere.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>

#include "campaign/supervisor.hpp"
#include "cli/hook.hpp"

namespace clstress::cli {

class Progress : public ProgressListener {
 public:
  Progress(const Plan& plan, std::string hook);
  ~Progress() override { erase(); }

  void show(const Summary& summary, const std::map<std::string, std::string>& activities) override;
  void tell(const std::string& line) override;
  // Runs the hook for the new findings that were not reduced in time, and waits for it.
  void finish(const Summary& summary);

 private:
  struct Reading {
    double time = 0;
    std::map<std::string, std::uint64_t> runs;
  };

  void announce(const Summary& summary);
  std::vector<double> speeds(const Summary& summary);
  std::string clock_text() const;
  void draw(const Summary& summary, const std::map<std::string, std::string>& activities);
  void erase();

  double started_;
  double deadline_;
  bool reduces_;
  Hook hook_;
  std::optional<std::set<std::string>> announced_;
  std::set<std::string> unhooked_;
  std::deque<Reading> readings_;
  std::size_t lines_drawn_ = 0;
  double next_line_;
};

}  // namespace clstress::cli
