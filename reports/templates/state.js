// The page's one state: the chosen finding, the filters and the section in view. The address is its
// text, as in #3f2a9c01de?kind=crash&q=barrier&section=progress, and each change is a step of the history.
const sections = ['sweep', 'progress', 'yield'];
let state = {id: '', filters: {}, section: ''};
let showChange;
let isTyping = false;  // Whether the last step of the history is a search that is still being typed.

const chosenFinding = () => findingWithId(state.id);
const listedEntries = () => entries.filter((entry) => matchOf(entry, state.filters));
const firstMatch = (filters) => matchOf(entries.find((entry) => matchOf(entry, filters)) ?? {members: []}, filters);

function addressOf({id, filters, section}) {
  const query = new URLSearchParams({...filters, ...section && {section}}).toString();
  return '#' + encodeURIComponent(id) + (query && '?' + query);
}

function stateAt(address) {
  const [, name, rest] = /^#?([^?]*)\??(.*)$/s.exec(address);
  const query = new URLSearchParams(rest);
  const id = new URLSearchParams('id=' + name).get('id');
  const isPossible = ([key, value]) => key === 'q' ||
      Object.hasOwn(facets, key) && findings.some((finding) => facets[key].valueOf(finding) === value);
  return {
    id: id === 'findings' || sections.includes(id) ? '' : id,
    filters: Object.fromEntries([...query].filter(isPossible)),
    section: sections.find((one) => one === id || one === query.get('section')) ?? '',
  };
}

// A named finding is shown even if the filters must go for it. An unknown name stays, to be reported.
function settled({id, filters, section}) {
  const given = Object.fromEntries(Object.entries(filters).filter(([, value]) => value));
  const finding = id ? findingWithId(id) : firstMatch(given);
  return {id: finding?.id ?? id, filters: finding && !matchOf(finding.entry, given) ? {} : given, section};
}

// `how` is {replace, typing, focus, scroll}.
function go(change, how = {}) {
  const before = state;
  state = settled({...state, section: '', ...change});
  const address = addressOf(state);
  if (how.replace || how.typing && isTyping) history.replaceState(null, '', address);
  else if (address !== addressOf(before)) history.pushState(null, '', address);
  isTyping = Boolean(how.typing);
  showChange({scroll: state.section !== before.section, ...how});
}

// The choice stays if it still matches.
function setFilters(filters, typing) {
  const given = settled({id: '', filters}).filters;
  const chosen = chosenFinding();
  const kept = chosen && (matches(chosen, given) ? chosen : matchOf(chosen.entry, given));
  go({id: kept?.id ?? '', filters: given}, {typing});
}

// The finding that is so many rows from the chosen one.
function neighbour(step) {
  const listed = listedEntries();
  const entry = listed[listed.indexOf(chosenFinding()?.entry) + step];
  return entry && matchOf(entry, state.filters);
}

function move(step, how) {
  const next = neighbour(step);
  if (next) go({id: next.id}, {focus: true, ...how});
}

// A click with a modifier opens the link as the browser likes.
function linkTo(anchor, change, how) {
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(change, how);
  };
  return anchor;
}

function findingLink(finding, text) {
  const anchor = linkTo(element('a', text), {id: finding.id});
  anchor.dataset.id = finding.id;
  return anchor;
}

function followHistory(show) {
  showChange = show;
  history.scrollRestoration = 'manual';
  for (const anchor of document.querySelectorAll('nav a')) {
    linkTo(anchor, {section: anchor.dataset.section}, {focus: true, scroll: true});
  }
  const followAddress = () => go(stateAt(location.hash), {replace: true, focus: true, scroll: true});
  addEventListener('popstate', followAddress);
  followAddress();
}

