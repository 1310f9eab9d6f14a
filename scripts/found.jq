# The queries of scripts/list-found.

# No bug of these is worth filing, whichever release it is in.
def discontinued: ["Oclgrind"];

def rows: split("\n") | map(select(. != "") | split("\t"));
def day: todate[:10];

def causes: rows[1:] | map({folders: (.[0] | split(" ")), compilers: (.[1] | split("; ")),
                            stage: .[2], valid: .[3], about: .[4]});

# A release is named as in "Mesa 26.2.6 (Rusticl, llvmpipe)".
def replays:
  rows[1:] | map({folder: .[0], release: .[1], result: .[2], date: .[3]}
                 + (.[1] | capture("^(?<product>.+?) (?<version>[0-9][0-9.]*)(?<back_end>.*)$")));
def order: .version | split(".") | map(tonumber);

# From the weakest evidence of a bug to the strongest.
def strength: . as $result | ["unknown", "passes", "fails in another way", "fails"] | index([$result]);
def fails: .result | startswith("fails");

# Of an outcome from replay. A refusal that is no finding, as for a missing extension, says nothing.
def result:
  if .standing == "remains" then "fails"
  elif .standing == "fixed" then "passes"
  elif .kind != null then "fails in another way"
  else "unknown" end;

def merged_replays($old; $new):
  ($old | rows) as $kept
  | $kept[0], ($kept[1:] + ($new | rows) | group_by(.[:2])[] | last) | @tsv;

def line: "| \(join(" | ")) |";
def table($heads; $rows): "", ($heads | line), "|\($heads | map("---|") | add)", ($rows[] | line);
def count(condition): map(select(condition)) | length | tostring;

# "PoCL 3.1, 7.1; Mesa 22.3.6 (Clover, llvmpipe)"
def releases_text:
  group_by([.product, .back_end])
  | map(sort_by(order)
        | map(.version + if .result == "fails in another way" then "†" else "" end) as $versions
        | "\(.[0].product) \($versions | join(", "))\(.[0].back_end)")
  | join("; ");

def cause_table:
  table(["folder", "stage", "valid", "what happens", "fails in", "passes in"];
        sort_by(.valid != "yes") | map([
          (.folders | map("`\(.)`") | join(", ")), .stage, .valid, .about,
          (.runs | map(select(fails)) | releases_text),
          (.runs | map(select(fails | not)) | releases_text)]));

def release_table:
  table(["release", "current", "causes that fail", "that pass", "last run"];
        map(.runs[]) | group_by([.product, .back_end, order]) | map([
          .[0].release, if .[0].is_current then "yes" else "" end, count(fails), count(fails | not),
          (map(.date) | max)]));

def with_current:
  group_by(.product)
  | map((map(order) | max) as $newest
        | .[] | .is_current = (order == $newest and (.product | IN(discontinued[]) | not)));

# A cause fails in a release if any of its reproducers does.
def tables($causes_text; $replays_text):
  ($replays_text | replays | with_current | map(select(.result != "unknown"))) as $runs
  | $causes_text | causes
  | map(.folders as $folders
        | .runs = ($runs | map(select(.folder | IN($folders[]))) | group_by(.release)
                   | map(max_by(.result | strength)))
        | .is_current = any(.runs[]; fails and .is_current))
  | "",
    "There are \(length) causes, \(count(.valid == "yes")) of them on valid kernels. "
    + "\(count(.is_current)) fail in a current release, \(count(.is_current and .compilers == ["r600"])) "
    + "of those in LLVM's back end for R600, which is hardly maintained.",
    release_table,
    "", "## In a current release", (map(select(.is_current)) | cause_table),
    "", "## Only in older or discontinued releases", (map(select(.is_current | not)) | cause_table);
