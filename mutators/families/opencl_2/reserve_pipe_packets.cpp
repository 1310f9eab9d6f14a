// Reserves packets of a new pipe for a work-item or its group, moves one, and commits.
//
// before: kernel void k(global int *p, uint x) { x++; }
// after:  kernel void k(global int *p, uint x, write_only pipe float stream1) { reserve_id_t claim1
//   = work_group_reserve_write_pipe(stream1, 1); if (is_valid_reserve_id(claim1)) {
//   write_pipe(stream1, claim1, 0u, &((__global float *)p)[0]);
//   work_group_commit_write_pipe(stream1, claim1); } x++; }
// options after: -cl-std=CL2.0
#include "mutators/families/opencl_2/features.hpp"

namespace clstress::opencl_2 {

bool reserve_pipe_packets(Mutation& m) {
  const Node* place = m.pick(is_place_in_kernel);
  if (place == nullptr || !m.enable("__opencl_c_pipes")) return false;
  const Numeric type = any_numeric(m);
  const bool reads = m.random.chance(0.5);
  const std::string pipe = add_pipe(m, reads, type.name(), *place);
  const auto memory = storage_in(m, {Space::global, Space::local, Space::private_}, type, *place);
  std::string group;
  // Every member must reach a group's reservation, so it stays out of branches and loops.
  if (place->parent->parent->kind == Kind::function && m.random.chance(0.6)) {
    group = m.random.chance(0.3) && m.enable("cl_khr_subgroups") ? "sub_group_" : "work_group_";
  }
  const std::string claim = m.fresh("claim");
  const int count = m.random.between(1, 8);
  const std::string index = index_below(m, count, *place);
  const std::string code = fmt::format(
      "reserve_id_t {0} = {1}reserve_{2}_pipe({3}, {4});\nif (is_valid_reserve_id({0})) {{\n"
      "{2}_pipe({3}, {0}, {5}, &{6}[0]);\n{1}commit_{2}_pipe({3}, {0});\n}}",
      claim, group, reads ? "read" : "write", pipe, count, index, memory->pointer);
  m.insert_before(*place, memory->setup + code + (reads ? memory->read_back : ""));
  return true;
}

}  // namespace clstress::opencl_2
