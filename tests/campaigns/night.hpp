// A fixture for campaigns on the fake driver, from two small seeds.
#pragma once

#include <fcntl.h>
#include <sys/wait.h>

#include <thread>

#include "core/clock.hpp"
#include "core/process.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {

class Night : public Workspace {
 protected:
  Night() {
    put("seeds/add.cl",
        "kernel void add(global int *a, global const int *b, int n) {\n"
        "  int i = get_global_id(0);\n  if (i < n) a[i] = a[i] + b[i];\n}\n");
    put("seeds/scale.cl",
        "float times(float x, float y) { return x * y; }\n"
        "kernel void scale(global float *v, float by) {\n"
        "  for (int i = 0; i < 4; i++) v[i] = times(v[i], by);\n}\n");
  }

  Words fuzz(const std::string& rules, const std::string& folder = "night") const {
    return Words{"fuzz",     "-o",   at(folder), "--seeds", at("seeds"),
                 "--oracle", "none", "--seed",   "1"} +
           fake_flags(rules);
  }

  Json status(const std::string& folder = "night") const {
    return Json::parse(run_clstress({"status", at(folder), "--json"}).out, nullptr, false);
  }

  // With its temporary files under "tmp", and its stdout in "out".
  Process start(const Words& words) const {
    make_folder(at("tmp"));
    const Descriptor out(open(at("out").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    return Process({.words = Words{build_path("bin/clstress")} + words,
                    .environment = {{"TMPDIR", at("tmp")}},
                    .descriptors = {{1, out.get()}}});
  }

  template <class Condition>
  static bool eventually(Condition holds) {
    for (const Stopwatch watch; watch.seconds() < 120; usleep(50000)) {
      if (holds()) return true;
    }
    return false;
  }

  bool reaches_runs(int runs) const {
    return eventually([&] {
      const Json now = status();
      return now.is_object() && now["runs"] >= runs;
    });
  }

  std::vector<fs::path> files_named(const std::string& name,
                                    const std::string& folder = "night") const {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(at(folder))) {
      if (entry.path().filename() == name) files.push_back(entry);
    }
    return files;
  }
};

inline std::set<std::string> finding_ids(const Json& summary) {
  std::set<std::string> ids;
  for (const Json& finding : summary["findings"]) {
    ids.insert(finding["id"].get<std::string>());
    for (const std::string alias : finding["aliases"]) ids.insert(alias);
  }
  return ids;
}

}  // namespace clstress::testing
