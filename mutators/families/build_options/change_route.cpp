// Compiles and links in two steps, or builds again from the program's binary.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  kernel void k(global int *p) { *p = 1; }
// route after: link
#include "mutators/mutation.hpp"

namespace clstress::build_options {

bool change_route(Mutation& m) {
  // C++ takes that route only to a target that refuses its source.
  if (m.program.is_cxx && m.route == Route::spirv) return false;
  std::vector<Route> routes{Route::source, Route::binary};
  // clCompileProgram came with OpenCL 1.2.
  if (m.dialect().has_version(120)) routes.push_back(Route::link);
  std::erase(routes, m.route);
  m.route = m.random.pick(routes);
  return true;
}

}  // namespace clstress::build_options
