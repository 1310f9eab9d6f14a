# shellcheck shell=bash
# The benchmark's cases: tests/cases/buried-*.cl, and other failures buried in a seed.

decoder=seeds/read-modify-write/macroblock-decoder.cl

# bury NAME OPTIONS DECLARATIONS BEFORE STATEMENTS: the decoder, with the declarations ahead of its
# first helper and the statements ahead of the line that holds the text BEFORE.
bury() {
  declarations=$3 before=$4 statements=$5 awk '
    /^uint get_field/ { print ENVIRON["declarations"] }
    index($0, ENVIRON["before"]) && !done++ { print ENVIRON["statements"] }
    { print }' "$decoder" >"$cases/$1.cl"
  jq -n --arg options "$2" '{$options}' >"$cases/$1.case.json"
}

# make_cases FOLDER: writes the cases there, and prints a row for each: name, driver and depth.
make_cases() {
  local cases=$1 bit barriers=
  mkdir -p "$cases"
  cp tests/cases/buried-*.cl "$cases"

  bury enqueued-block -cl-std=CL2.0 '' 'raise_flags(&info->status, reader.errors);' '
    void (^job)(void) = ^{ plane[b] = stream_key; };
    if (reader.errors)
      enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(b + 1), (job));'
  bury extern-table -cl-std=CL1.2 'extern __constant int taps[4];' 'add_to_pixel(plane, edge - 1' '
    delta = delta * taps[limit & 3] / 8;'
  bury assembly -cl-std=CL1.2 '' 'add_to_pixel(plane, edge - 1' '
    __asm__ volatile("sat.s8 %0" : "+r"(delta));'
  bury empty-array -cl-std=CL1.2 '' 'SET(descriptor, STRENGTH' '
    int spare[SLICE_BLOCKS / 64];
    descriptor += sizeof spare;'
  bury cast-pointer -cl-std=CL1.1 '
    typedef struct { int weights[4]; int chosen; } Taps;
    int weigh(Taps *taps) { return taps->weights[0] + taps->weights[taps->chosen & 3]; }' \
    'if (block.coded > 0)' '
    block.quant += weigh((Taps *)(size_t)reference);'
  bury helper-chain -cl-std=CL1.1 "$(grep -v __kernel tests/cases/rmw-helper-chain.cl)" \
    'if (!skip_filter)' 'mix25(plane, stream_key);'
  for bit in {0..25}; do
    barriers+="if (stream_key & $((1 << bit))u) { plane[$bit] += 1; barrier(CLK_GLOBAL_MEM_FENCE); }"$'\n'
  done
  bury many-barriers -cl-std=CL1.2 '' 'if (!skip_filter)' "$barriers"

  cat <<'ROWS'
buried-cyclic-constant rusticl build
empty-array rusticl build
enqueued-block oclgrind build
extern-table oclgrind build
assembly oclgrind build
cast-pointer clover build
buried-helper-chain clover build
buried-barrier-loop pocl3 binary
helper-chain clover build
many-barriers pocl7 binary
ROWS
}
