// Posts an entry to a shared ledger under a try-lock, or marks it for a later pass.
typedef struct {
  uint amount;
  ushort account;
} Entry;

typedef struct {
  int lock;
  struct {
    uint balance;
    uint postings;
  } totals;
} Account;

// Écriture après déduction des frais.
Entry after_fees(global const Entry *entry, constant uint *fees) {
  Entry net = *entry;
  net.amount = sub_sat(net.amount, fees[net.account & 3]);
  return net;
}

bool try_post(volatile global Account *account, const Entry *entry) {
  if (atomic_xchg(&account->lock, 1) != 0)
    return false; // Déjà verrouillé : on réessaiera.
  atomic_add(&account->totals.balance, entry->amount);
  atomic_inc(&account->totals.postings);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_xchg(&account->lock, 0);
  return true;
}

kernel void post_entries(global Account *accounts, global const Entry *entries, constant uint *fees,
                         global uchar *deferred) {
  size_t id = get_global_id(0);
  Entry net = after_fees(entries + id, fees);
  bool posted = false;
  for (int attempt = 0; attempt < 32 && !posted; attempt++) {
    posted = try_post(accounts + (net.account & 15), &net);
  }
  deferred[id] = !posted;
}
