// Building blocks. Strings only ever become text nodes, so nothing in the data can become markup.
const campaign = JSON.parse(document.getElementById('data').textContent);
const byId = (id) => document.getElementById(id);

// Children may be nested in lists; those that are false, null or empty are left out.
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

// element('p.note.wide', 'text', child)
function element(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(' ');
  return fill(node, children);
}

function button(selector, action, ...children) {
  return Object.assign(element('button' + selector, children), {type: 'button', onclick: action});
}

function link(url, text) {
  if (!/^https?:\/\//.test(url)) return text;
  return Object.assign(element('a', text), {href: url, target: '_blank', rel: 'noreferrer'});
}

const separated = (nodes, separator) => nodes.map((node, i) => [i > 0 && separator, node]);
const badge = (tone, text) => element('span.badge.' + tone, text);

// A share of a whole, as a bar in parts of {tone, value, label}.
function bar(parts, whole) {
  return element('div.bar', parts.filter((part) => part.value > 0).map((part) => {
    const piece = element('i.' + part.tone);
    piece.style.width = 100 * part.value / whole + '%';
    piece.title = part.label ?? '';
    return piece;
  }));
}

// Columns are {name, cell(row), numeric, heading}. In a narrow window each cell shows its column's name.
function table(columns, rows) {
  const cell = (tag, column, content) => {
    const node = element(tag + (column.numeric ? '.number' : ''), content);
    node.dataset.name = column.name;
    return node;
  };
  return element('div.scroll', element('table',
      element('thead', element('tr', columns.map((column) => cell('th', column, column.heading ?? column.name)))),
      element('tbody', rows.map((row) =>
        element('tr', columns.map((column) => cell('td', column, column.cell(row))))))));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const formats = {
  whole: new Intl.NumberFormat('en', {maximumFractionDigits: 0}),
  short: new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3}),
};
const count = (number) => formats.whole.format(number);
const roughly = (number) => formats.short.format(number);
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
const percent = (part, whole) => (whole ? 100 * part / whole : 0).toFixed(1) + '%';

function duration(seconds) {
  if (seconds < 10) return +seconds.toFixed(1) + 's';
  const whole = Math.round(seconds);
  const [large, small, units] = whole < 3600 ?
      [Math.floor(whole / 60), whole % 60, 'ms'] :
      [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, 'hm'];
  return [large && large + units[0], small && small + units[1]].filter(Boolean).join(' ');
}

