// Kernels that copy every scalar of every argument to an output.
#pragma once

#include <string>
#include <vector>

#include "core/dialect.hpp"
#include "core/kernel_signature.hpp"
#include "core/random.hpp"
#include "core/test_case.hpp"

namespace clstress::generators {

struct EchoedType {
  std::string declared;  // "float3", "__constant uint*"
  ArgumentKind kind = ArgumentKind::value;
  unsigned bytes = 8;
  // Each scalar's type, and the path to it: {"float", ".inner.v.s1"}.
  std::vector<std::pair<std::string, std::string>> scalars;
};

// Gives every ordered pair of the argument types that the dialect has, then random longer lists.
class EchoKernels {
 public:
  explicit EchoKernels(const Dialect& dialect);

  TestCase next(Random& random);

 private:
  using List = std::vector<std::size_t>;  // Of types.

  List long_list(Random& random) const;

  Dialect dialect_;
  std::vector<EchoedType> types_;
  std::vector<std::vector<List>> programs_;  // Of the pairs still to come, the next one last.
};

}  // namespace clstress::generators
