#include "mutators/families/built_ins/calls.hpp"

namespace clstress::built_ins {
namespace {

struct Pointee {
  std::string name;  // "float4" or "atomic_int"
  Numeric held;
  bool is_atomic = false;
};

std::optional<Pointee> pointee_of(std::string_view parameter) {
  if (!parameter.ends_with(" *")) return std::nullopt;
  parameter.remove_suffix(2);
  const std::string name(parameter.substr(parameter.rfind(' ') + 1));
  constexpr std::string_view atomic = "atomic_";
  const bool is_atomic = name.starts_with(atomic);
  const auto held =
      name == "atomic_flag" ? int_type : numeric_of(is_atomic ? name.substr(atomic.size()) : name);
  if (!held) return std::nullopt;
  return Pointee{name, *held, is_atomic};
}

std::optional<Storage> storage_for(Mutation& m, const std::string& parameter,
                                   const Pointee& pointee, const Node& place) {
  for (const Space space : {Space::global, Space::local, Space::constant}) {
    if (contains(parameter, space_prefix(space)))
      return storage_in(m, {space}, pointee.held, place);
  }
  if (pointee.is_atomic) return storage_in(m, {Space::global, Space::local}, pointee.held, place);
  return storage_in(m, {Space::private_}, pointee.held, place);
}

// An argument that must be an existing name: an enumerator, or an image or sampler in scope.
std::optional<std::string> named_argument(const std::string& parameter,
                                          std::span<const Node* const> visible) {
  if (parameter.ends_with("memory_order")) return "memory_order_relaxed";
  if (parameter.ends_with("memory_scope")) return "memory_scope_work_group";
  for (const Node* variable : visible) {
    const Type& type = *variable->type;
    const bool is_opaque = type.kind == TypeKind::image || type.kind == TypeKind::sampler;
    if (is_opaque && spell(unqualified(type)) == parameter) return variable->name;
  }
  return std::nullopt;
}

std::optional<Numeric> result_of(const Overload& overload) {
  return overload.result == "bool" ? int_type : numeric_of(overload.result);
}

bool enable_pointee(Mutation& m, const Builtin& builtin, const Pointee& pointee,
                    const std::string& parameter) {
  if (builtin.name.starts_with("atom") && pointee.held.bits == 64) {
    if (!m.enable("cl_khr_int64_base_atomics") || !m.enable("cl_khr_int64_extended_atomics")) {
      return false;
    }
  } else if (builtin.name.starts_with("atom_")) {
    const char* space = contains(parameter, "__local") ? "local" : "global";
    return m.enable(fmt::format("cl_khr_{}_int32_base_atomics", space)) &&
           m.enable(fmt::format("cl_khr_{}_int32_extended_atomics", space));
  }
  return contains(builtin.name, "_half") || enable_type(m, pointee.held);
}

std::string number_for(Mutation& m, const Callee& callee, std::size_t index, const Node& place,
                       double constant_share) {
  const auto& parameters = callee.overload->parameters;
  const Numeric type = *numeric_of(parameters[index]);
  const std::string& name = callee.builtin->name;
  // A cluster's size must be a constant power of two, and a broadcast's source the same for all.
  if (index > 0 && (contains(name, "clustered") || contains(name, "broadcast"))) {
    return convert(m.one_of({"1", "2", "4"}), int_type, type);
  }
  const bool is_offset = index + 2 == parameters.size() && name.starts_with('v');
  if (is_offset) return "0";
  return m.random.chance(constant_share) ? constant_of(m, type) : value_of(m, type, place);
}

}  // namespace

const Builtin* draw_builtin(Mutation& m) {
  const std::vector<Builtin>& all = m.builtins();
  if (all.empty()) return nullptr;
  const Builtin& builtin = all[m.random.below(all.size())];
  const std::string& name = builtin.name;
  if (builtin.of_compiler || builtin.overloads.empty() || name == "printf") return nullptr;
  // Clang's tables type their flags as integers, but only a few values are allowed.
  if (contains(name, "barrier") || contains(name, "fence")) return nullptr;
  // Most names are variants of these two, which would otherwise be chosen too often.
  if (name.starts_with("convert_") && !m.random.chance(0.03)) return nullptr;
  if (name.starts_with("vstore") && !m.random.chance(0.2)) return nullptr;
  return &builtin;
}

bool is_hidden(const Mutation& m, const Builtin& builtin) {
  return any_within(m.program.unit(), [&](const Node& node) {
    return !node.is_expression() && node.kind != Kind::field && node.name == builtin.name;
  });
}

bool is_arithmetic(const Callee& callee) {
  const auto is_number = [](const std::string& type) { return numeric_of(type).has_value(); };
  return callee.builtin->is_pure && !callee.builtin->name.starts_with("get_") &&
         !contains(callee.builtin->name, "_group_") && is_number(callee.overload->result) &&
         std::ranges::all_of(callee.overload->parameters, is_number);
}

bool can_call(const Callee& callee, std::span<const Node* const> visible) {
  const Overload& overload = *callee.overload;
  return (overload.result == "void" || result_of(overload)) &&
         std::ranges::all_of(overload.parameters, [&](const std::string& parameter) {
           return numeric_of(parameter) || pointee_of(parameter) ||
                  named_argument(parameter, visible);
         });
}

bool enable_types(Mutation& m, const Overload& overload) {
  const auto enable = [&](const std::string& name) {
    const auto type = numeric_of(name);
    return !type || enable_type(m, *type);
  };
  return enable(overload.result) && std::ranges::all_of(overload.parameters, enable);
}

bool insert_call(Mutation& m, const Callee& callee, const Node& place, double constant_share) {
  if (!enable_types(m, *callee.overload)) return false;
  std::string setup;
  std::string read_back;
  std::vector<std::string> arguments;
  for (const std::string& parameter : callee.overload->parameters) {
    if (numeric_of(parameter)) {
      arguments.push_back(number_for(m, callee, arguments.size(), place, constant_share));
    } else if (const auto pointee = pointee_of(parameter)) {
      if (!enable_pointee(m, *callee.builtin, *pointee, parameter)) return false;
      const auto memory = storage_for(m, parameter, *pointee, place);
      if (!memory) return false;
      setup += memory->setup;
      if (!parameter.starts_with("const")) read_back += memory->read_back;
      const std::string cast = fmt::format("({}{} *)", space_prefix(memory->space), pointee->name);
      arguments.push_back((pointee->is_atomic ? cast : "") + memory->pointer);
    } else {
      arguments.push_back(*named_argument(parameter, visible_at(place)));
    }
  }
  const std::string call = fmt::format("{}({})", callee.builtin->name, join(arguments, ", "));
  const auto result = result_of(*callee.overload);
  const std::string use = result ? keep_alive(m, call, *result, place) : call + ";";
  m.insert_before(place, setup + use + read_back);
  return true;
}

bool is_builtin_call(const Node& node) {
  return node.kind == Kind::call && node.target == nullptr && !node.name.empty() &&
         !node.name.starts_with("__") && node.name != "printf" && !node.has_side_effects &&
         std::ranges::all_of(node.children, [](const Node* argument) {
           return argument->editable && numeric_of(*argument->converted);
         });
}

}  // namespace clstress::built_ins
