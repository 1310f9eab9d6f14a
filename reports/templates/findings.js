// The ranked list and its filters. The URL's fragment names the chosen finding.
const {findings} = campaign;
const findingWithId = (id) => findings.find((one) => one.id === id || one.aliases.includes(id));
const rows = new Map();
const menus = [];
let listed = [];
let chosen = null;

const facets = {
  'All targets': (finding) => finding.target,
  'All kinds': (finding) => finding.kind.replaceAll('-', ' '),
  'Valid or not': (finding) => finding.valid ? 'valid code' : 'invalid code',
  'Any mark': (finding) => finding.mark || 'unmarked',
  'New or not': (finding) => ({new: 'new', present: 'in baseline'})[finding.novelty] ?? 'not compared',
};

// There is no menu for a property that all findings share.
function menuFor([label, valueOf]) {
  const counts = new Map();
  for (const value of findings.map(valueOf)) counts.set(value, (counts.get(value) ?? 0) + 1);
  if (counts.size < 2) return null;
  const menu = element('select', new Option(label, ''),
      [...counts].sort().map(([value, number]) => new Option(`${value} (${count(number)})`, value)));
  menu.setAttribute('aria-label', label);
  menus.push({menu, valueOf});
  return menu;
}

function rowOf(finding, index) {
  return element('li' + (finding.mark ? '.marked' : ''), button('', () => chooseAndKeep(finding),
      element('span.rank', String(index + 1)),
      element('span.title', finding.title),
      element('span.badges', element('b', finding.target), badgesOf(finding),
          element('span.spacer'), element('span.faint', roughly(finding.hits) + '×'))));
}

function choose(finding) {
  rows.get(chosen)?.removeAttribute('aria-current');
  chosen = finding;
  const row = rows.get(finding);
  row?.setAttribute('aria-current', 'true');
  fill(byId('details'), finding ? detailsOf(finding) : element('p.empty', 'No finding matches.'));
  byId('details').scrollTop = 0;
  if (!row) return;
  const list = byId('list');
  const least = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), row.offsetTop);
}

function chooseAndKeep(finding) {
  choose(finding);
  history.replaceState(null, '', '#' + encodeURIComponent(finding.id));
}

function applyFilters() {
  const words = byId('search').value.toLowerCase().split(/\s+/).filter(Boolean);
  const searchable = (finding) => finding.searchable ??= [
    finding.id, ...finding.aliases, finding.title, finding.target, finding.kind, finding.signature,
    finding.message, finding.stack, finding.kernel, finding.options, finding.url].join('\n').toLowerCase();
  listed = findings.filter((finding) =>
    menus.every(({menu, valueOf}) => !menu.value || menu.value === valueOf(finding)) &&
    words.every((word) => searchable(finding).includes(word)));
  fill(byId('list'), listed.map((finding) => rows.get(finding)));
  fill(byId('shown'), listed.length < findings.length ?
      `${count(listed.length)} of ${count(findings.length)}` : 'most worth filing first');
  if (!listed.includes(chosen)) choose(listed[0]);
}

function followAddress() {
  const finding = findingWithId(new URLSearchParams('id=' + location.hash.slice(1)).get('id'));
  if (finding) choose(finding);
}

function followKey(event) {
  if (event.target.matches('input, select') || event.ctrlKey || event.metaKey || event.altKey) return;
  const next = listed[listed.indexOf(chosen) + {j: 1, k: -1}[event.key]];
  if (next) chooseAndKeep(next);
  if (event.key === '/') {
    event.preventDefault();
    byId('search').focus();
  }
}

function noFindings() {
  const advice = (text, command) => element('li', text, element('code', command));
  const refused = campaign.verdicts.error > campaign.runs / 2;
  const [title, text] = !campaign.runs ?
      ['No case has run yet', 'Findings appear here as they are confirmed.'] :
      [campaign.running ? 'No findings so far' : 'No findings',
        `${plural(campaign.runs, 'case')} ran in ${duration(campaign.seconds)}, and none showed a bug.`];
  return element('div.card.empty', element('h3', title), element('p', text),
      refused && element('p', 'Most cases were refused, which can mean a broken installation.'),
      element('ul',
          advice('Check that the targets are healthy', 'clstress doctor'),
          advice('Run longer, on every device', 'clstress fuzz -o DIR -t all --time 8h'),
          advice('Start from your own kernels', 'clstress fuzz -o DIR --seeds PATH')));
}

function showFindings() {
  if (!findings.length) {
    byId('filters').remove();
    byId('browser').replaceWith(noFindings());
    return;
  }
  findings.forEach((finding, index) => rows.set(finding, rowOf(finding, index)));
  byId('filters').append(...Object.entries(facets).map(menuFor).filter(Boolean));
  byId('filters').oninput = applyFilters;
  addEventListener('hashchange', followAddress);
  addEventListener('keydown', followKey);
  applyFilters();
  followAddress();
}

