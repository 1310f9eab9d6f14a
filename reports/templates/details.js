// The details of the chosen finding. The others are not in the document.
const verdictTones = {success: 'green', error: 'grey', crash: 'red', hang: 'amber'};
const kindTones = {crash: 'red', hang: 'amber'};

function badgesOf(finding) {
  return [
    badge(kindTones[finding.kind] ?? 'violet', finding.kind.replaceAll('-', ' ')),
    finding.is_inaccuracy && badge('grey', 'accuracy'),
    !finding.valid && badge('grey', 'invalid code'),
    !finding.reduced && badge('grey', 'not reduced'),
    finding.last_good && badge('blue', 'regression'),
    finding.known_as && badge('grey', 'already found'),
    finding.novelty === 'new' && badge('blue', 'new'),
    finding.novelty === 'present' && badge('grey', 'in baseline'),
    finding.mark && badge('grey', finding.mark),
  ];
}

// For a page served over plain HTTP, which has no navigator.clipboard.
function copyByCommand(text) {
  const supply = (event) => {
    event.clipboardData.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', supply);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  return copied;
}

function copyButton(selector, label, text) {
  const node = button(selector, async () => {
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    fill(node, copied || copyByCommand(text) ? 'Copied' : 'Could not copy');
    setTimeout(() => fill(node, label), 1500);
  }, label);
  return node;
}

const fileLink = (finding, name, text = name) => Object.assign(element('a', text),
    {href: [...finding.folder.split('/'), name].map(encodeURIComponent).join('/')});

const part = (title, ...children) => element('section', element('h4', title), children);
const sentence = (...children) => element('p', children);

function foldedPart(title, content) {
  return content && element('details', element('summary', title), content);
}

// A tab for each finding of the cause, if it has several.
function tabsOf(chosen) {
  const {members} = chosen.entry;
  return members.length > 1 && element('div.tabs', element('span.faint', 'One cause on'),
      members.map((finding) => {
        const tab = findingLink(finding, finding.release);
        if (finding === chosen) tab.setAttribute('aria-current', 'true');
        return tab;
      }));
}

function headOf(finding) {
  const found = finding.found_at && new Date(finding.found_at * 1000)
      .toLocaleString('en-GB', {dateStyle: 'medium', timeStyle: 'short'});
  const facts = [finding.release, `stage ${finding.stage}`, plural(finding.hits, 'hit'),
    found && `found ${found}`, element('code', finding.id)];
  const stepButton = (step, text, label) => Object.assign(button('.step', () => move(step), text),
      {title: label, ariaLabel: label, disabled: !neighbour(step)});
  return element('div.head',
      element('div.badges', badgesOf(finding), element('span.actions',
          finding.can_copy ? copyButton('', 'Copy kernel', finding.exact_kernel ?? finding.kernel) :
              fileLink(finding, finding.file, 'Open ' + finding.file),
          copyButton('.primary', 'Copy report', finding.report),
          stepButton(-1, '↑', 'Previous (k)'), stepButton(1, '↓', 'Next (j)'))),
      element('h3', finding.title),
      element('p.faint', separated(facts.filter(Boolean), ' · ')),
      finding.url && sentence('Tracked at ', link(finding.url, finding.url)),
      tabsOf(finding),
      finding.captured && element('p.notice', finding.captured));
}

function diagnosisPart(finding) {
  const sentences = [
    finding.culprit && sentence('The culprit is ', element('code', finding.culprit), '. ', finding.evidence),
    finding.ir_file && sentence(fileLink(finding, finding.ir_file), ' is the compiler’s own form of the kernel.',
        finding.ir_command && ' This shows the failure without OpenCL:'),
    textBlock(finding.ir_command),
    finding.versions && sentence(finding.versions),
    finding.known && sentence(finding.known),
  ].filter(Boolean);
  return sentences.length && part('Diagnosis', sentences);
}

function kernelPart(finding) {
  const size = plural(finding.bytes, 'byte') + (!finding.reduced ? ', not reduced' :
      finding.original_bytes > finding.bytes ? `, reduced from ${count(finding.original_bytes)}` : '');
  return part(['Kernel', element('small', size)], kernelBlock(finding),
      !finding.is_whole && sentence('The middle is left out here. The whole kernel is in ', fileLink(finding, finding.file), '.'),
      finding.options && sentence('Build options: ', element('code', finding.options)),
      finding.link_options && sentence('Link options: ', element('code', finding.link_options)),
      finding.origin && element('p.faint', finding.origin));
}

function workaroundPart({workaround, avoiding_options: avoiding, options, explained}) {
  if (!workaround && !avoiding.length) {
    return part('Workaround', element('p.faint', explained ? 'None was found.' : 'Not looked for yet.'));
  }
  return part('Workaround',
      workaround && [
        sentence(workaround.description),
        workaround.diff && diffBlock(workaround.diff),
        workaround.options !== options &&
            sentence('Its build options: ', element('code', workaround.options || 'none'))],
      avoiding.length && sentence('Build options that each avoid it: ',
          separated(avoiding.map((option) => element('code', option)), ' ')));
}

function matrixPart(finding) {
  return finding.others.length && part('The reproducer on other targets', table([
    {name: 'Target', cell: (row) => [element('b', row.target), element('div.faint', row.release)]},
    {name: 'Result', cell: (row) => badge(outcomeOf(row).tone, row.result)},
    {name: 'Message', cell: (row) => row.message && element('span.mono', row.message)},
  ], finding.others));
}

function relatedPart(finding) {
  const links = finding.related.map((id) => {
    const other = findingWithId(id);
    if (!other) return sentence(element('code', id));
    return other.entry !== finding.entry && sentence(findingLink(other, `${other.target}: ${other.title}`));
  }).filter(Boolean);
  return links.length && part('Probably the same bug', links);
}

function detailsOf(finding) {
  const trackers = finding.trackers.map((tracker) => link(tracker.url, tracker.project));
  const environment = [...finding.environment, ['Signature', finding.signature]];
  return [
    headOf(finding),
    diagnosisPart(finding),
    part('Actual', sentence([finding.actual, finding.rate, finding.regression].join(' ')),
        textBlock(finding.message), finding.hint && sentence(finding.hint)),
    part('Expected', sentence(finding.expected), textBlock(finding.diagnostic)),
    kernelPart(finding),
    finding.launch && part('Launch', textBlock(finding.launch)),
    finding.growth && part('Growth', sentence(finding.growth.text), growthPlot(finding.growth.points)),
    workaroundPart(finding),
    finding.stack && part('Stack', stackBlock(finding.stack)),
    matrixPart(finding),
    relatedPart(finding),
    part(['Reproduce', element('small', 'in ' + finding.folder)], textBlock(finding.commands),
        sentence('Files: ', separated(['repro.c', finding.file, 'report.md'].map((name) => fileLink(finding, name)), ' · ')),
        trackers.length && sentence('Likely tracker: ', separated(trackers, ', or upstream '))),
    !finding.mark && part(['When it is filed', element('small', 'in the campaign’s folder')],
        textBlock(`clstress mark ${finding.folder} --url URL`)),
    foldedPart('Build log', textBlock(finding.log)),
    foldedPart('Output', textBlock(finding.output)),
    foldedPart('Environment', element('dl', environment.map(([name, value]) =>
      [element('dt', name), element('dd', value)]))),
    foldedPart('Report, as Markdown', textBlock(finding.report)),
  ];
}

