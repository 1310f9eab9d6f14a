// Line plots over the campaign's time. Points are [seconds, value].
const plotArea = {width: 400, height: 170, left: 42, right: 390, top: 10, bottom: 146};

function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

// Round values from zero up, the last of them at least `most`.
function valueTicks(most, wholeOnly) {
  const magnitude = 10 ** Math.floor(Math.log10((most || 1) / 4));
  const round = [1, 2, 5, 10].map((n) => n * magnitude).find((step) => step * 4 >= most);
  const step = wholeOnly ? Math.max(round, 1) : round;
  return Array.from({length: Math.max(Math.ceil(most / step), 1) + 1}, (unused, i) => i * step);
}

function timeTicks(end) {
  const steps = [1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 14400, 43200];
  const step = steps.find((seconds) => seconds * 5 > end) ?? 86400 * Math.ceil(end / 5 / 86400);
  return Array.from({length: Math.floor(end / step) + 1}, (unused, i) => i * step);
}

function plotDrawing(points, {title, stepped}, showPoint) {
  const {width, height, left, right, top, bottom} = plotArea;
  const end = points.at(-1)[0] || 1;
  const ticks = valueTicks(Math.max(...points.map((point) => point[1])), stepped);
  const x = (seconds) => +(left + (right - left) * seconds / end).toFixed(1);
  const y = (value) => +(bottom - (bottom - top) * value / ticks.at(-1)).toFixed(1);
  const line = points.map(([seconds, value], i) =>
    i && stepped ? `H${x(seconds)}V${y(value)}` : `${i ? 'L' : 'M'}${x(seconds)} ${y(value)}`).join('');
  const dot = shape('circle', {r: 3.5});
  const moveDot = (point) => {
    dot.setAttribute('cx', x(point[0]));
    dot.setAttribute('cy', y(point[1]));
    showPoint(point);
  };
  const drawing = shape('svg', {viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': title},
      ticks.map((value) => [
        shape('path', {class: 'grid', d: `M${left} ${y(value)}H${right}`}),
        shape('text', {x: left - 8, y: y(value) + 4, 'text-anchor': 'end'}, roughly(value))]),
      timeTicks(end).map((seconds) =>
        shape('text', {x: x(seconds), y: height - 6, 'text-anchor': 'middle'}, duration(seconds))),
      shape('path', {class: 'area', d: `${line}V${bottom}H${x(points[0][0])}Z`}),
      shape('path', {class: 'line', d: line}), dot);
  drawing.onpointermove = (event) => {
    const at = event.offsetX * width / drawing.clientWidth;
    moveDot(points.find((point) => x(point[0]) >= at) ?? points.at(-1));
  };
  drawing.onpointerleave = () => moveDot(points.at(-1));
  moveDot(points.at(-1));
  return drawing;
}

// `absent` says why there is nothing to plot, if so.
function plot(points, style) {
  const reading = element('small');
  const absent = points.length < 2 ? 'Too little has run to plot.' : style.absent;
  const showPoint = ([seconds, value]) => fill(reading, `${style.text(value)} at ${duration(seconds)}`);
  return element('figure.card.' + style.tone, element('h3', style.title, reading),
      absent ? element('p.empty', absent) : plotDrawing(points, style, showPoint));
}

// Cases a second, over equal stretches of time. Cases are counted in bursts, and merged campaigns
// give points that lie close together, so the speed between two neighbouring points means little.
function speedsOf(timeline) {
  const end = timeline.at(-1).seconds;
  if (!end) return [];
  const runsAt = (seconds) => {
    const next = timeline.findIndex((point) => point.seconds > seconds);
    if (next < 0) return timeline.at(-1).runs;
    const [a, b] = [timeline[next - 1], timeline[next]];
    return a.runs + (b.runs - a.runs) * (seconds - a.seconds) / (b.seconds - a.seconds);
  };
  const stretches = Math.min(Math.max(Math.floor(end / 10), 1), 40);
  const counts = Array.from({length: stretches + 1}, (unused, i) => i && runsAt(end * i / stretches));
  return counts.map((runs, i) =>
    [end * i / stretches, Math.max(i ? runs - counts[i - 1] : counts[1], 0) * stretches / end]);
}

function showPlots() {
  const {timeline} = campaign;
  const series = (key) => timeline.map((point) => [point.seconds, point[key]]);
  fill(byId('plots'),
      plot(series('coverage'), {
        title: 'Coverage', tone: 'blue', text: (value) => plural(value, 'site'),
        absent: !campaign.coverage && 'No coverage was measured.'}),
      plot(series('findings'), {title: 'Findings', tone: 'red', text: count, stepped: true}),
      plot(speedsOf(timeline), {title: 'Speed', tone: 'green', text: (value) => roughly(value) + ' cases/s'}));
}

