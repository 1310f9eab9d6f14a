// The findings, grouped by cause into entries, and which of them a set of filters lets through.
const {findings} = campaign;
const entries = campaign.entries.map(({members, cells}) => ({cells, members: members.map((i) => findings[i])}));
for (const entry of entries) for (const finding of entry.members) finding.entry = entry;

const findingWithId = (id) =>
  findings.find((one) => one.id === id) ?? findings.find((one) => one.aliases.includes(id));

// What a target does with a reproducer.
const outcomes = {
  found: {tone: 'red', symbol: '●', meaning: 'found there'},
  fails: {tone: 'amber', symbol: '✕', meaning: 'fails too'},
  passes: {tone: 'green', symbol: '✓', meaning: 'passes'},
  unproved: {tone: 'grey', symbol: '–', meaning: 'refused, or not checked'},
};

function outcomeOf({passes, verdict, is_finding: isFinding}) {
  if (passes) return outcomes.passes;
  return verdict !== 'error' && (verdict !== 'success' || isFinding) ? outcomes.fails : outcomes.unproved;
}

// By their keys in the address. The search is the filter `q`.
const facets = {
  target: {label: 'All targets', valueOf: (finding) => finding.target},
  kind: {label: 'All kinds', valueOf: (finding) => finding.kind},
  culprit: {label: 'Any culprit', valueOf: (finding) => finding.culprit || 'not named'},
  code: {label: 'Valid or not', valueOf: (finding) => finding.valid ? 'valid' : 'invalid'},
  mark: {label: 'Any mark', valueOf: (finding) => finding.mark || (finding.known_as ? 'already found' : 'unmarked')},
  novelty: {label: 'New or not',
    valueOf: (finding) => ({new: 'new', present: 'in baseline'})[finding.novelty] ?? 'not compared'},
};

function matches(finding, {q = '', ...chosen}) {
  finding.searchable ??= [
    finding.id, ...finding.aliases, finding.title, finding.target, finding.release, finding.kind,
    finding.culprit, finding.known_as, finding.origin, finding.signature, finding.message,
    finding.stack, finding.kernel, finding.options, finding.url].join('\n').toLowerCase();
  return Object.entries(chosen).every(([key, value]) => facets[key].valueOf(finding) === value) &&
      q.toLowerCase().split(/\s+/).every((word) => finding.searchable.includes(word));
}

const matchOf = (entry, filters) => entry.members.find((finding) => matches(finding, filters));

