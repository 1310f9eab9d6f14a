// All about one finding. Only the chosen finding is ever put into the document.
const verdictTones = {success: 'green', error: 'grey', crash: 'red', hang: 'amber'};
const kindTones = {crash: 'red', hang: 'amber'};

function badgesOf(finding) {
  return [
    badge(kindTones[finding.kind] ?? 'violet', finding.kind.replaceAll('-', ' ')),
    finding.valid && badge('green', 'valid code'),
    finding.novelty === 'new' && badge('blue', 'new'),
    finding.novelty === 'present' && badge('grey', 'in baseline'),
    finding.mark && badge('grey', finding.mark),
  ];
}

function copyButton(selector, label, text) {
  const node = button(selector, async () => {
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    // A page that is served over plain HTTP has no clipboard interface.
    if (!copied) {
      const field = Object.assign(element('textarea.hidden'), {value: text});
      node.after(field);
      field.select();
      document.execCommand('copy');
      field.remove();
    }
    fill(node, 'Copied');
    setTimeout(() => fill(node, label), 1500);
  }, label);
  return node;
}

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
          copyButton('', 'Copy kernel', finding.kernel),
          copyButton('.primary', 'Copy report', finding.report)),
      element('h3', finding.title),
      element('p.faint', separated(facts.filter(Boolean), ' · ')),
      finding.url && sentence('Tracked at ', link(finding.url, finding.url)));
}

function kernelPart(finding) {
  const size = plural(finding.bytes, 'byte') + (!finding.reduced ? ', not reduced' :
      finding.original_bytes > finding.bytes ? `, reduced from ${count(finding.original_bytes)}` : '');
  return part(['Kernel', element('small', size)], kernelBlock(finding.kernel),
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
  const own = {...finding, result: 'this finding', message: ''};
  return finding.others.length && part('On each target', table([
    {name: 'Target', cell: (row) => element('b', row.target)},
    {name: 'Result', cell: (row) => badge(verdictTones[row.verdict], row.result)},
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

