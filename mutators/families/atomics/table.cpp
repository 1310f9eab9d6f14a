#include "mutators/mutator.hpp"

namespace clstress::atomics {

MutatorFunction make_store_atomic, chain_atomic_operations, retry_compare_exchange,
    guard_with_spin_lock, claim_by_atomic_counter, order_by_atomics, exchange_if_expected;

Family table() {
  return {
      {"make-store-atomic", make_store_atomic, Intent::valid,
       "Turns a store to a shared integer into an atomic operation", 0.4},
      {"chain-atomic-operations", chain_atomic_operations, Intent::valid,
       "Adds OpenCL C 1.x atomics, each of which takes the result of the last"},
      {"retry-compare-exchange", retry_compare_exchange, Intent::valid,
       "Updates a float or narrow lanes atomically, in a loop around cmpxchg"},
      {"guard-with-spin-lock", guard_with_spin_lock, Intent::valid,
       "Runs a statement under a spin lock, taken before it or in a loop around it"},
      {"claim-by-atomic-counter", claim_by_atomic_counter, Intent::valid,
       "Runs a statement once for each index taken from an atomic counter", 0.7},
      {"order-by-atomics", order_by_atomics, Intent::valid,
       "Puts OpenCL C 2.0 atomics, with explicit orders and scopes, around a statement"},
      {"exchange-if-expected", exchange_if_expected, Intent::valid,
       "Makes a statement depend on, or repeat until, a strong or weak compare-exchange", 0.7},
  };
}

}  // namespace clstress::atomics
