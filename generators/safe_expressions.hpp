// Random integer expressions that have one value, whatever their operands hold: they wrap only in
// unsigned types, never divide by zero, and keep every index in range.
#pragma once

#include <string>
#include <vector>

#include "core/random.hpp"
#include "language/numeric.hpp"

namespace clstress::oracles {

struct SafeVariable {
  std::string text;  // An lvalue: "v3", "s1.b", "(*p)".
  Numeric type;
  unsigned elements = 0;  // If it is an array or a buffer.
  bool is_writable = true;
};

struct SafeHelper {
  std::string name;
  Numeric result;
  std::vector<Numeric> parameters;
};

class SafeExpressions {
 public:
  SafeExpressions(Random& random, int version);

  std::vector<SafeVariable> variables;  // In scope; all have values.
  std::vector<SafeHelper> helpers;      // Free of side effects.

  Numeric any_type();
  Numeric any_scalar() { return any_type().scalar(); }
  // Of exactly this type, and fit to be an operand.
  std::string value(Numeric type, int depth);
  std::string condition(int depth);
  std::string constant(Numeric type);
  std::string element(const SafeVariable& variable, int depth);
  static std::string changed(const std::string& expression, Numeric from, Numeric to);

 private:
  std::string leaf(Numeric type, int depth);
  std::string wrapping(Numeric type, int depth);
  std::string widening(Numeric type, int depth);
  std::string dividing(Numeric type, int depth);
  std::string choosing(Numeric type, int depth);
  std::string builtin(Numeric type, int depth);
  std::string composing(Numeric type, int depth);
  std::string calling(Numeric type, int depth);

  Random& random_;
  int version_;
  std::vector<Numeric>
      palette_;  // A program keeps to a few types, so that values flow between them.
};

}  // namespace clstress::oracles
