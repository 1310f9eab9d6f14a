// A program for PoCL's tests/regression. Its OpenCL calls are those of repro.c.
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "reports/c_code.hpp"
#include "reports/export/formats.hpp"
#include "reports/repro_build.hpp"
#include "reports/repro_launch.hpp"
#include "reports/template.hpp"

namespace clstress::exported {

RegressionTest pocl_test(const Finding& finding, const std::string& stem) {
  if (finding.target.kind == TargetKind::offline)
    throw Inexpressible("it is a failure of an offline compiler; try --as lit");
  if (finding.repro.route == Route::spirv && !is_spirv(finding.repro.source))
    throw Inexpressible("it needs a SPIR-V module that another tool makes; send its repro.c");
  const std::string name = "test_" + replace_all(stem, "-", "_");
  std::vector<std::string> comment = description_lines(finding);
  for (std::string& line : comment) line = wrapped(line, "   ", c_line_width - 3);
  Fields fields{.texts = {{"name", name},
                          {"comment", join(comment, "\n   ")},
                          {"source", source_code(finding.repro)},
                          {"build", build_code(finding)}},
                .flags = {{"must_refuse", finding.kind == FindingKind::accepts_invalid},
                          {"can_hang", is_runaway(finding.outcome)}}};
  if (contains(fields.texts["build"], "expand(\""))
    throw Inexpressible("its build options name a folder of yours; reduce it first");
  if (finding.depth == Depth::launch && needs_stage(finding, Stage::kernel)) {
    fields.texts["most_kernels"] = std::to_string(finding.kernels.size() / 64 * 64 + 64);
    fields.flags["makes_kernels"] = !needs_stage(finding, Stage::launch) || finding.kernels.empty();
    if (needs_stage(finding, Stage::args) && !finding.kernels.empty()) {
      LaunchCode launch = launch_code(finding);
      fields.flags["reads_output"] = contains(launch.statements, "dup2(");
      fields.texts["helpers"] = std::move(launch.helpers);
      fields.texts["launches"] = std::move(launch.statements);
    }
  }
  const bool has_released = finding.repro.launch.load && finding.repro.launch.load->release_early;
  fields.flags["releases_program"] = needs_stage(finding, Stage::release) && !has_released;
  return {.files = {{name + ".c", render_template("pocl_test.c", fields)},
                    {name + ".cmake", render_template("pocl_test.cmake", fields)}},
          .place = "tests/regression; add the lines of the .cmake file to its CMakeLists.txt"};
}

}  // namespace clstress::exported
