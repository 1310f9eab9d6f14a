// The campaign's totals, time, targets and mutators; and the start of the page.
const numberColumn = (name, valueOf, text = count) =>
  ({name, valueOf, numeric: true, cell: (row) => text(valueOf(row))});

function showTotals() {
  const open = entries.map(({members}) => members.find((finding) => !finding.mark)).filter(Boolean);
  const fresh = open.filter((finding) => finding.novelty === 'new').length;
  const marked = entries.length - open.length;
  const {runs, seconds, verdicts, coverage, corpus, targets} = campaign;
  const tile = (label, value, note, tone = '') =>
    element('div.card' + tone, element('span', label), element('b', value), element('small', note));
  fill(byId('totals'),
      tile('Open causes', count(open.length), [
        `${count(open.filter((finding) => finding.valid).length)} on valid code`,
        fresh && ` · ${count(fresh)} new`, marked && ` · ${count(marked)} marked`,
      ], open.length ? '.red' : '.green'),
      tile('Cases', count(runs), `${roughly(seconds ? runs / seconds : 0)} a second`),
      tile('Succeeded', percent(verdicts.success, runs),
          `${count(verdicts.crash)} crashed · ${count(verdicts.hang)} hung`),
      tile('Coverage', coverage ? count(coverage) : 'none', `driver sites · corpus of ${count(corpus)}`),
      tile('Time', duration(seconds), 'on ' + plural(targets.length, 'target')));
}

function showTime() {
  const tones = {building: 'blue', mutating: 'green', hangs: 'amber', confirming: 'red', reducing: 'violet'};
  const parts = Object.entries(campaign.time).filter(([, seconds]) => seconds > 0)
      .map(([label, value]) => ({label, value, tone: tones[label] ?? 'grey'}))
      .sort((a, b) => b.value - a.value);
  const whole = sum(parts.map((one) => one.value));
  byId('time').hidden = !parts.length;
  fill(byId('time'), element('h3', 'Where the time went'), bar(parts, whole),
      element('ul.legend', parts.map(({label, value, tone}) => element('li.' + tone, label, ' ',
          element('span.faint', `${percent(value, whole)} · ${duration(value)}`)))));
}

function showTargets() {
  const shares = (row) => bar(Object.entries(verdictTones).map(([verdict, tone]) =>
    ({tone, value: row.verdicts[verdict], label: verdict})), row.runs);
  byId('targets').hidden = !campaign.targets.length;
  fill(byId('targets'), table([
    {name: 'Target', cell: (row) =>
      [element('b', row.name), element('div.faint', separated([row.device, row.version].filter(Boolean), ' · '))]},
    {name: 'Depth', cell: (row) => row.depth},
    numberColumn('Cases', (row) => row.runs),
    {name: 'Verdicts', cell: shares},
    numberColumn('Errors', (row) => row.verdicts.error),
    numberColumn('Crashes', (row) => row.verdicts.crash),
    numberColumn('Hangs', (row) => row.verdicts.hang),
    numberColumn('Coverage', (row) => row.coverage),
    numberColumn('Findings', (row) => findings.filter((finding) => finding.target === row.name).length),
  ], campaign.targets));
}

const mutatorColumns = [
  numberColumn('Findings', (row) => row.findings),
  numberColumn('Failures', (row) => row.failures),
  numberColumn('New sites', (row) => row.sites),
  numberColumn('Sites a minute', (row) => row.seconds ? 60 * row.sites / row.seconds : 0, roughly),
  numberColumn('Kept', (row) => row.kept),
  numberColumn('Cases', (row) => row.cases),
  numberColumn('Time', (row) => row.seconds, duration),
];

function showMutators(order) {
  const mutators = Object.entries(campaign.mutators).map(([name, row]) => ({name, ...row}))
      .sort((a, b) => order.valueOf(b) - order.valueOf(a) || b.sites - a.sites);
  if (!mutators.length) {
    fill(byId('mutators'), element('p.empty', 'No case was made by a mutator.'));
    return;
  }
  const most = order.valueOf(mutators[0]);
  fill(byId('mutators'), table([
    {name: 'Mutator', cell: (row) => element('span.mono', row.name)},
    {name: `By ${order.name.toLowerCase()}`, cell: (row) => bar([{tone: 'blue', value: order.valueOf(row)}], most)},
    ...mutatorColumns.map((column) => ({...column,
      heading: button('.plain', () => sortMutators(column), column.name, column === order && ' ↓')})),
  ], mutators));
}

function sortMutators(order) {
  showMutators(order);
  byId('mutators').querySelectorAll('button')[mutatorColumns.indexOf(order)].focus();
}

// A browser may refuse storage to a page that is opened from a file.
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

function showTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  let choice = withStorage((storage) => storage.getItem('clstress-theme'));
  const isDark = () => choice ? choice === 'dark' : system.matches;
  const apply = () => {
    document.documentElement.classList.toggle('dark', isDark());
    fill(byId('theme'), isDark() ? 'Light theme' : 'Dark theme');
  };
  system.onchange = apply;
  byId('theme').onclick = () => {
    choice = isDark() ? 'light' : 'dark';
    withStorage((storage) => storage.setItem('clstress-theme', choice));
    apply();
  };
  apply();
}

function showFrame() {
  document.title = `${plural(findings.length, 'finding')} · clstress`;
  fill(byId('state'), campaign.running ? 'running; reload for the latest' : 'not running')
      .classList.add(campaign.running ? 'green' : 'grey');
  fill(byId('summary'), plural(findings.length, 'finding'),
      entries.length < findings.length && ' with ' + plural(entries.length, 'cause'),
      ` · ${plural(campaign.runs, 'case')} in ${duration(campaign.seconds)}`);
  document.querySelector('[data-section=sweep]').hidden = !campaign.sweep.length;
  fill(byId('footer'), `clstress ${campaign.version}`);
}

showTheme();
showFrame();
showTotals();
showFindings();
showSweep();
showPlots();
showTime();
showTargets();
showMutators(mutatorColumns[0]);
followHistory(showState);
