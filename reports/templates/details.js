// The details of the chosen finding. The others are not in the document.
const verdictTones = {success: 'green', error: 'grey', crash: 'red', hang: 'amber'};
const kindTones = {crash: 'red', hang: 'amber'};

function badgesOf(finding) {
  return [
    badge(kindTones[finding.kind] ?? 'violet', finding.kind.replaceAll('-', ' ')),
    finding.is_inaccuracy && badge('grey', 'accuracy'),
    finding.valid && badge('green', 'valid code'),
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

const kernelLink = (finding, text) => Object.assign(element('a', text),
    {href: finding.folder.split('/').map(encodeURIComponent).join('/') + '/repro.cl'});

const part = (title, ...children) => element('section', element('h4', title), children);
const sentence = (...children) => element('p', children);
const separated = (nodes, separator) => nodes.map((node, i) => [i > 0 && separator, node]);

function foldedPart(title, content) {
  return content && element('details', element('summary', title), content);
}

function headOf(finding) {
  const found = finding.found_at && new Date(finding.found_at * 1000)
      .toLocaleString('en-GB', {dateStyle: 'medium', timeStyle: 'short'});
  const facts = [finding.target, `stage ${finding.stage}`, plural(finding.hits, 'hit'),
    found && `found ${found}`, element('code', finding.folder)];
  return element('div.head',
      element('div.badges', badgesOf(finding), element('span.spacer'),
          finding.can_copy ? copyButton('', 'Copy kernel', finding.exact_kernel ?? finding.kernel) :
              kernelLink(finding, 'Open repro.cl'),
          copyButton('.primary', 'Copy report', finding.report)),
      element('h3', finding.title),
      element('p.faint', separated(facts.filter(Boolean), ' · ')),
      finding.url && sentence('Tracked at ', link(finding.url, finding.url)));
}

function kernelPart(finding) {
  const size = plural(finding.bytes, 'byte') + (!finding.reduced ? ', not reduced' :
      finding.original_bytes > finding.bytes ? `, reduced from ${count(finding.original_bytes)}` : '');
  return part(['Kernel', element('small', size)], kernelBlock(finding),
      !finding.is_whole && sentence('The middle is left out here. The whole kernel is in ', kernelLink(finding, 'repro.cl'), '.'),
      finding.options && sentence('Build options: ', element('code', finding.options)));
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
  const own = {...finding, result: 'this finding', message: '', is_finding: true};
  const toneOf = (row) => row.verdict === 'success' && row.is_finding ? 'violet' : verdictTones[row.verdict];
  return finding.others.length && part('On each target', table([
    {name: 'Target', cell: (row) => element('b', row.target)},
    {name: 'Result', cell: (row) => badge(toneOf(row), row.result)},
    {name: 'Version', cell: (row) => row.version},
    {name: 'Message', cell: (row) => element('span.mono', row.message)},
  ], [own, ...finding.others]));
}

function relatedPart(finding) {
  const links = finding.related.map((id) => {
    const other = findingWithId(id);
    if (!other) return sentence(element('code', id));
    return sentence(Object.assign(element('a', `${other.target}: ${other.title}`),
        {href: '#' + encodeURIComponent(other.id)}));
  });
  return links.length && part('Probably the same bug', links);
}

function detailsOf(finding) {
  const trackers = finding.trackers.map((tracker) => link(tracker.url, tracker.project));
  const environment = [...finding.environment, ['Signature', finding.signature]];
  return [
    headOf(finding),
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
        trackers.length && sentence('Likely tracker: ', separated(trackers, ', or upstream '))),
    foldedPart('Build log', textBlock(finding.log)),
    foldedPart('Output', textBlock(finding.output)),
    foldedPart('Environment', element('dl', environment.map(([name, value]) =>
      [element('dt', name), element('dd', value)]))),
    foldedPart('Report, as Markdown', textBlock(finding.report)),
  ];
}

