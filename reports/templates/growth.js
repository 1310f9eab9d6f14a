// A build's CPU time against the size of one construct: the measurements as dots, hollow where the
// build was stopped, and the fit as a line.
function growthPlot(points) {
  const {width, height, left, right, top, bottom} = plotArea;
  const ticks = valueTicks(Math.max(...points.map((point) => point.seconds)));
  const sizes = valueTicks(points.at(-1).size, true);
  const x = (size) => +(left + (right - left) * size / sizes.at(-1)).toFixed(1);
  const y = (seconds) => +(bottom - (bottom - top) * seconds / ticks.at(-1)).toFixed(1);
  const fit = points.map((point, i) => `${i ? 'L' : 'M'}${x(point.size)} ${y(point.fitted)}`).join('');
  return element('figure.growth.amber',
      shape('svg', {viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': 'CPU time by size'},
          ticks.map((seconds) => [
            shape('path', {class: 'grid', d: `M${left} ${y(seconds)}H${right}`}),
            shape('text', {x: left - 8, y: y(seconds) + 4, 'text-anchor': 'end'}, duration(seconds))]),
          sizes.map((size) => shape('text', {x: x(size), y: height - 6, 'text-anchor': 'middle'}, count(size))),
          shape('path', {class: 'line', d: fit}),
          points.map((point) =>
            shape('circle', {class: point.finished ? '' : 'stopped', cx: x(point.size), cy: y(point.seconds), r: 3}))));
}
