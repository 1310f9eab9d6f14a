// Binds the free variables of the donor's code to new variables in the mutant.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mutators/families/crossover/donor_import.hpp"

namespace clstress::crossover {

// Numbers are computed from variables in scope, pointers are casts of the mutant's own, and private
// objects are filled from a buffer. Anything else becomes a new parameter of the kernel.
class Bindings {
 public:
  Bindings(Mutation& m, DonorImport& importer, const Node& place)
      : m_(m), importer_(importer), place_(place) {}

  // The name of a new variable of the donor's type; nothing when there can be none.
  std::optional<std::string> bind(const Type& type);
  // The donor's code, with each of its free variables bound.
  std::optional<std::string> bind_code(const Node& code);
  // A statement that keeps a private object from being optimised away.
  std::string keep_object_alive(const std::string& name, const Type& type);

  // Puts a block before the place: the new variables, the statements, and a use of each variable
  // that they may have changed. False if the import fails.
  bool insert(const std::string& statements);

 private:
  std::optional<std::string> buffer_in(Space space);
  bool add_object(const std::string& name, const Type& type);
  bool add_pointer(const std::string& name, const Type& element);

  Mutation& m_;
  DonorImport& importer_;
  const Node& place_;
  std::string setup_;
  std::string results_;
  std::vector<std::string> parameters_;
  std::map<Space, std::string> added_buffers_;
};

}  // namespace clstress::crossover
