// Clones a helper so that a pointer parameter is in another space, and lets a call choose either.
//
// before: int f(global int *q) { return *q; }
//   kernel void k(global int *p, local int *t, int n) { p[0] = f(p); }
// after:  int f(global int *q) { return *q; }
//   int f_1(__local int *q) { return *q; }
//   kernel void k(global int *p, local int *t, int n) {
//     p[0] = ((n & 1) ? f_1((__local int *)t) : f(p));
//   }
#include "mutators/families/address_space/qualifiers.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::address_space {
namespace {

// The parameter that takes the argument, if the helper only loads and stores through it.
const Node* movable_parameter(const Node& argument) {
  if (!argument.is_expression() || argument.parent->kind != Kind::call) return nullptr;
  const Node& call = *argument.parent;
  const Node* helper = call.target;
  if (!call.editable || helper == nullptr || helper->kind != Kind::function) return nullptr;
  if (helper->is_kernel || !helper->editable || helper >= &top_level_of(call)) return nullptr;
  if (body_of(*helper) == nullptr || helper->children.size() <= call.children.size())
    return nullptr;
  const Node& parameter = (*helper)[index_in_parent(argument)];
  if (!pointee_space(parameter) || parameter.uses.empty()) return nullptr;
  // The space of an array is that of its elements, which pointer_into() leaves as it is.
  if (parameter.type->element->kind == TypeKind::array) return nullptr;
  return std::ranges::all_of(parameter.uses, [](const Node* use) { return access_through(*use); })
             ? &parameter
             : nullptr;
}

}  // namespace

bool clone_helper_for_space(Mutation& m) {
  const Node* argument = m.pick(movable_parameter);
  const Node* place = argument == nullptr ? nullptr : enclosing_statement(*argument);
  if (place == nullptr || !is_place(*place)) return false;
  const Node& parameter = *movable_parameter(*argument);
  const Type& element = *parameter.type->element;
  const bool writes = std::ranges::any_of(
      parameter.uses, [](const Node* use) { return !access_through(*use)->is_read; });
  const Node* buffer = m.pick_visible(*place, [&](const Node& variable) {
    const std::optional<Space> space = pointee_space(variable);
    return space && is_named(*space) && space != element.space &&
           !(writes && (space == Space::constant || variable.type->element->is_const));
  });
  if (buffer == nullptr || !can_spell(element)) return false;
  const Space space = *pointee_space(*buffer);
  const std::optional<Edit> qualifier = requalified(m.program, parameter, space);
  if (!qualifier) return false;

  const Node& helper = *parameter.parent;
  const Node& call = *argument->parent;
  const std::string clone = m.fresh(helper.name + "_");
  const std::string cast = fmt::format("({}){}", pointer_into(space, element), buffer->name);
  const auto definition =
      edited_text(m.program.source, helper.range, {{helper.name_range, clone}, *qualifier});
  const auto other_call = edited_text(m.program.source, call.range,
                                      {{call.name_range, clone}, {argument->range, cast}});
  if (!definition || !other_call) return false;
  m.declare_above(call, *definition);
  m.wrap(call, fmt::format("({} ? {} : ", operand(uniform_condition_at(m, *place)), *other_call),
         ")");
  return true;
}

}  // namespace clstress::address_space
