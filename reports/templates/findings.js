// The list of causes and its filters. They show the state, and change it only through go().
const menus = new Map();
let detailed;  // What the details show: a finding, or the text of a notice.

// There is no menu for a property that all findings share.
function menuFor([key, {label, valueOf}]) {
  const counts = new Map();
  for (const {members} of entries) {
    for (const value of new Set(members.map(valueOf))) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  if (counts.size < 2) return null;
  const menu = element('select', new Option(label, ''), [...counts].sort(([a], [b]) => a.localeCompare(b))
      .map(([value, number]) => new Option(`${value} (${count(number)})`, value)));
  Object.assign(menu, {name: key, ariaLabel: label, autocomplete: 'off'});
  menu.oninput = () => setFilters({...state.filters, [key]: menu.value});
  menus.set(key, menu);
  return menu;
}

const symbolOf = ({tone, symbol}, title) => Object.assign(element('span.symbol.' + tone, symbol), {title});

function cellOf(entry, {finding, other}, column) {
  if (finding !== undefined) return symbolOf(outcomes.found, `${column}: ${findings[finding].title}`);
  const comparison = entry.members[0].others[other];
  return comparison ? symbolOf(outcomeOf(comparison), `${column}: ${comparison.result}`) : element('span.symbol');
}

function rowOf(entry, index) {
  const {members} = entry;
  const [first] = members;
  const open = () => {
    if (chosenFinding()?.entry === entry) byId('details').focus();
    else go({id: matchOf(entry, state.filters).id});
  };
  return element('li' + (members.every((finding) => finding.mark) ? '.marked' : ''), button('', open,
      element('span.rank', String(index + 1)),
      element('span.text', element('span.title', first.title),
          element('span.badges', element('b', [...new Set(members.map((one) => one.target))].join(', ')),
              badgesOf(first), element('span.faint', roughly(sum(members.map((one) => one.hits))) + '×'))),
      element('span.cells', entry.cells.map((cell, i) => cellOf(entry, cell, campaign.columns[i])))));
}

function showFilters(listed) {
  const text = state.filters.q ?? '';
  if (byId('search').value !== text) byId('search').value = text;
  for (const [key, menu] of menus) {
    menu.value = state.filters[key] ?? '';
    menu.classList.toggle('set', key in state.filters);
  }
  fill(byId('shown'), Object.keys(state.filters).length ?
      [element('b', `${count(listed.length)} of ${count(entries.length)}`), ' ',
        button('.plain.link', () => setFilters({}), 'Clear the filters')] :
      [element('b', plural(entries.length, 'cause')), ' ', element('span.faint', 'most worth filing first')]);
}

// `how.focus` says whether the keyboard goes to the chosen row even from a filter or the header.
function showList(how) {
  const listed = listedEntries();
  const chosen = chosenFinding();
  const followsChoice = how.focus || byId('browser').contains(document.activeElement);
  const shown = new Set(listed);
  for (const entry of entries) {
    entry.row.hidden = !shown.has(entry);
    entry.row.ariaCurrent = entry === chosen?.entry ? 'true' : null;
    entry.row.firstChild.tabIndex = entry === (chosen?.entry ?? listed[0]) ? 0 : -1;
  }
  showFilters(listed);
  const content = chosen ?? (state.id ? `This report has no finding “${state.id}”.` : 'No finding matches.');
  if (content !== detailed) {
    fill(byId('details'), chosen ? detailsOf(chosen) : element('p.empty', content)).scrollTop = 0;
    detailed = content;
  }
  byId('details').querySelectorAll('.step').forEach((step, i) => step.disabled = !neighbour(i ? 1 : -1));
  if (!chosen) return;
  const {row} = chosen.entry;
  const list = byId('list');
  const [least, most] = [row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop];
  const isFar = list.scrollTop < least - list.clientHeight / 2 || list.scrollTop > most + list.clientHeight / 2;
  list.scrollTop = isFar ? (least + most) / 2 : Math.min(Math.max(list.scrollTop, least), most);
  if (followsChoice && !state.section) row.firstChild.focus({preventScroll: true});
}

function showState(how) {
  if (entries.length) showList(how);
  for (const anchor of document.querySelectorAll('nav a')) {
    anchor.href = addressOf({...state, section: anchor.dataset.section});
    anchor.ariaCurrent = anchor.dataset.section === state.section ? 'true' : null;
  }
  for (const anchor of document.querySelectorAll('#details a[data-id]')) {
    anchor.href = addressOf({...state, id: anchor.dataset.id, section: ''});
  }
  if (!how.scroll) return;
  if (!state.section) return scrollTo(0, 0);
  const section = Object.assign(byId(state.section), {tabIndex: -1});
  section.scrollIntoView();
  section.focus({preventScroll: true});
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
    fill(byId('findings'), noFindings()).className = 'none';
    return;
  }
  entries.forEach((entry, index) => entry.row = rowOf(entry, index));
  fill(byId('list'), entries.map((entry) => entry.row));
  fill(byId('columns'), campaign.columns.map((name) => Object.assign(element('span', name), {title: name})));
  byId('browser').style.setProperty('--columns', campaign.columns.length);
  byId('browser').classList.toggle('one-target', campaign.columns.length < 2);
  byId('browser').classList.toggle('many-targets', campaign.columns.length > 6);
  byId('filters').append(...Object.entries(facets).map(menuFor).filter(Boolean));
  byId('search').oninput = () => setFilters({...state.filters, q: byId('search').value}, true);
  fill(byId('help'),
      campaign.columns.length > 1 && element('span.symbols',
          Object.values(outcomes).map((outcome) => element('span', symbolOf(outcome, ''), outcome.meaning))),
      element('span.keys', keyHelp.map(([keys, meaning]) =>
        element('span', keys.map((key) => element('kbd', key)), meaning))));
  addEventListener('keydown', followKey);
}
