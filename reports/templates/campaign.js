// The campaign's totals, time, targets and mutators; and the start of the page.
const numberColumn = (name, valueOf, text = count) =>
  ({name, valueOf, numeric: true, cell: (row) => text(valueOf(row))});

function showTotals() {
  const open = findings.filter((finding) => !finding.mark);
  const fresh = open.filter((finding) => finding.novelty === 'new').length;
  const marked = findings.length - open.length;
  const {runs, seconds, verdicts, coverage, corpus, targets} = campaign;
  const tile = (label, value, note, tone = '') =>
    element('div.card' + tone, element('span', label), element('b', value), element('small', note));
  fill(byId('totals'),
      tile('Open findings', count(open.length), [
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
      name: button('.plain', () => showMutators(column), column.name, column === order && ' ↓')})),
  ], mutators));
}

function showFrame() {
  const root = document.documentElement;
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const setDark = (on) => root.classList.toggle('dark', on);
  setDark(dark.matches);
  dark.onchange = () => setDark(dark.matches);
  byId('theme').onclick = () => setDark(!root.classList.contains('dark'));
  document.title = `${plural(findings.length, 'finding')} · clstress`;
  fill(byId('state'), campaign.running ? 'running; reload for the latest' : 'not running')
      .classList.add(campaign.running ? 'green' : 'grey');
  fill(byId('footer'), `clstress ${campaign.version}`,
      findings.length && ' · j and k move through the findings, and / searches');
}

showFrame();
showTotals();
showFindings();
showSweep();
showPlots();
showTime();
showTargets();
showMutators(mutatorColumns[0]);
