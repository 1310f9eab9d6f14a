// Stand-ins in the mutant for the variables and parameters that the donor's code expects.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mutators/families/crossover/graft.hpp"

namespace clstress::crossover {

// Numbers come from what is in scope, pointers are the mutant's own, retyped, and private objects
// are filled from a buffer. What a kernel lacks, it gains as a parameter.
class Bindings {
 public:
  Bindings(Mutation& m, Graft& graft, const Node& place) : m_(m), graft_(graft), place_(place) {}

  // The name of a new variable of the donor's type; nothing when there can be none.
  std::optional<std::string> bind(const Type& type);
  // The donor's code, with a stand-in for each of its outer variables.
  std::optional<std::string> bind_code(const Node& code);
  // A statement that makes a private object matter.
  std::string keep_object_alive(const std::string& name, const Type& type);

  // Puts a block before the place: the stand-ins, the statements, and a use of each stand-in that
  // they may have changed. False when the graft fails.
  bool insert(const std::string& statements);

 private:
  std::optional<std::string> buffer_in(Space space);
  bool add_object(const std::string& name, const Type& type);
  bool add_pointer(const std::string& name, const Type& element);

  Mutation& m_;
  Graft& graft_;
  const Node& place_;
  std::string setup_;
  std::string results_;
  std::vector<std::string> parameters_;
  std::map<Space, std::string> added_buffers_;
};

}  // namespace clstress::crossover
