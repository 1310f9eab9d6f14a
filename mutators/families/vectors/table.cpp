#include "mutators/mutator.hpp"

namespace clstress::vectors {

MutatorFunction chain_swizzles, store_lanes_apart, assign_to_swizzle, vectorise_operation,
    scalarise_operation, pack_into_vector_literal, convert_with_rounding, reinterpret_lanes,
    load_by_vload, store_by_vstore, pass_through_half, shuffle_lanes, select_by_lane,
    branch_on_lanes, carry_vector_round_loop, write_lane_by_index;

Family table() {
  return {
      {"chain-swizzles", chain_swizzles, Intent::valid,
       "Sends a value through swizzles and halves that change its width"},
      {"store-lanes-apart", store_lanes_apart, Intent::valid,
       "Splits a store of a vector into stores to its halves or to groups of lanes"},
      {"assign-to-swizzle", assign_to_swizzle, Intent::valid,
       "Updates some lanes of a vector through a swizzle, which may be nested"},
      {"vectorise-operation", vectorise_operation, Intent::valid,
       "Does a scalar operation in a vector of any element type"},
      {"scalarise-operation", scalarise_operation, Intent::valid,
       "Does a vector operation piece by piece, inside a vector literal", 0.4},
      {"pack-into-vector-literal", pack_into_vector_literal, Intent::valid,
       "Packs a value with scalars and shorter vectors into a literal, and uses its lanes"},
      {"convert-with-rounding", convert_with_rounding, Intent::valid,
       "Converts a value to another type and back, with saturation and rounding modes", 1.5},
      {"reinterpret-lanes", reinterpret_lanes, Intent::valid,
       "Works on a value's bits as a vector with another number of lanes"},
      {"load-by-vload", load_by_vload, Intent::valid,
       "Turns the load of an element into a vload, and uses some of its lanes"},
      {"store-by-vstore", store_by_vstore, Intent::valid,
       "Turns the store of an element into a vstore of several", 0.7},
      {"pass-through-half", pass_through_half, Intent::valid,
       "Stores floats as halves and loads them again, packed or aligned, in any address space"},
      {"shuffle-lanes", shuffle_lanes, Intent::valid,
       "Sends a value through shuffle or shuffle2, with a constant or computed mask"},
      {"select-by-lane", select_by_lane, Intent::valid,
       "Chooses each lane of a value by a vector condition, with ?:, select or bitselect"},
      {"branch-on-lanes", branch_on_lanes, Intent::valid,
       "Makes a statement depend on any or all of a vector comparison"},
      {"carry-vector-round-loop", carry_vector_round_loop, Intent::valid,
       "Adds a vector whose lanes move and change in each iteration of a loop"},
      {"write-lane-by-index", write_lane_by_index, Intent::valid,
       "Writes a lane chosen at run time, through a union or a pointer to the elements", 0.7},
  };
}

}  // namespace clstress::vectors
