// Kernels, stacks, diffs and logs as blocks of coloured text.
const tokenPatterns = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/,
  directive: /^[ \t]*#[ \t]*\w+/,
  string: /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/,
  space: /\b(?:__)?(?:kernel|global|local|constant|private|generic|read_only|write_only|read_write)\b/,
  keyword: /\b(?:break|case|const|continue|default|do|else|enum|extern|for|goto|if|inline|pipe|restrict|return|sizeof|static|struct|switch|typedef|union|volatile|while|__attribute__)\b/,
  type: /\b(?:(?:u?(?:char|short|int|long)|float|double|half)(?:2|3|4|8|16)?|bool|void|signed|unsigned|\w+_t)\b/,
  literal: /\b\d[\w.]*/,
  call: /\b[A-Za-z_]\w*(?=\()/,
};
const tokenKinds = Object.keys(tokenPatterns);
const tokenPattern =
    new RegExp(Object.values(tokenPatterns).map((pattern) => `(${pattern.source})`).join('|'), 'gm');

const withoutLastBreak = (text) => text.replace(/\n$/, '');

function highlighted(source) {
  const pieces = [];
  let copied = 0;
  for (const match of source.matchAll(tokenPattern)) {
    const kind = tokenKinds[match.slice(1).findIndex(Boolean)];
    pieces.push(source.slice(copied, match.index), element('span.' + kind, match[0]));
    copied = match.index + match[0].length;
  }
  return [pieces, source.slice(copied)];
}

// The line of a wrong store is marked. An excerpt gets no line numbers, which would be false.
function kernelBlock({kernel, is_whole: isWhole, line}) {
  const text = withoutLastBreak(kernel);
  const numbers = text.split('\n').map((unused, index) => index + 1 + '\n');
  const gutter = numbers[line - 1] ?
      [numbers.slice(0, line - 1).join(''), element('mark', numbers[line - 1]), numbers.slice(line).join('')] :
      numbers.join('');
  return element('div.code.kernel', isWhole && element('pre.gutter', gutter),
      element('pre', text.length < 100000 ? highlighted(text) : text));
}

function linesBlock(name, text, lineElement) {
  const lines = withoutLastBreak(text).split('\n');
  return element('div.code.' + name, element('pre', lines.map(lineElement)));
}

function diffBlock(diff) {
  const tones = {'+': '.added', '-': '.removed', '@': '.comment'};
  const hunks = diff.slice(diff.indexOf('@@'));
  return linesBlock('diff', hunks, (line) => element('div' + (tones[line[0]] ?? ''), line));
}

function stackBlock(stack) {
  return linesBlock('stack', stack, (line) => {
    const frame = /^(#\d+ +)(.*?)((?: at \S+:\d+)? \([^()]*\))?$/.exec(line);
    if (!frame) return element('div.keyword', line);
    return element('div', element('span.faint', frame[1]), frame[2], element('span.faint', frame[3]));
  });
}

const textBlock = (text) => text.trim() && element('div.code.wrap', element('pre', text.trimEnd()));

