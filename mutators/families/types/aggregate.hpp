// Random structs and unions: nested, packed or aligned, with arrays and vectors in them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mutators/operands.hpp"

namespace clstress::types {

struct Aggregate {
  struct Field {
    std::string name;
    Numeric type;
    std::vector<Aggregate> nested;  // One, in place of `type`; or none.
    int count = 0;                  // Of an array; else 0.
  };

  std::string name;  // "struct shape1"
  std::vector<Field> fields;
  std::string definitions;  // Its own, after those of what it nests.
};

// A number or vector somewhere in an aggregate.
struct Leaf {
  std::string path;  // ".f1[i % 3].f0"
  Numeric type;
};

// With up to `depth` levels of structs and unions inside it.
Aggregate any_aggregate(Mutation& m, int depth);
// Nothing, or an attribute to follow `struct`, with a trailing space.
std::string any_layout(Mutation& m, bool may_pack);

// A list in braces, which may be partial or designated. `value` spells each number.
std::string initialiser_of(Mutation& m, const Aggregate& aggregate,
                           const std::function<std::string(Numeric)>& value);
std::string constant_initialiser_of(Mutation& m, const Aggregate& aggregate);
std::string initialiser_at(Mutation& m, const Aggregate& aggregate, const Node& place);

// Its subscripts are within bounds, and known only at run time.
Leaf any_leaf(Mutation& m, const Aggregate& aggregate, const Node& place);
// "[i % 3]"
std::string any_subscript(Mutation& m, int count, const Node& place);
// A statement that stores to any leaf of the object.
std::string store_to_leaf(Mutation& m, const Aggregate& aggregate, const std::string& object,
                          const Node& place);
// A statement that keeps a random leaf of the object from being optimised away.
std::string keep_leaf_alive(Mutation& m, const Aggregate& aggregate, const std::string& object,
                            const Node& place);

}  // namespace clstress::types
