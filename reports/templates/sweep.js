// The failure rates of `stress`: a plot and a table for each file and target.
const causeTones = {'': 'green', limit: 'grey', kernel: 'amber', unknown: 'violet', driver: 'red'};
const axisTitles = {
  size: 'Global size', group: 'Work-group size', buffer: 'Size of each buffer', private: 'Private memory',
  local: 'Local memory', queues: 'Queues', builders: 'Concurrent builds', release: 'Release in flight',
};

function groupsOf(points, keyOf) {
  const groups = new Map();
  for (const point of points) groups.set(keyOf(point), [...groups.get(keyOf(point)) ?? [], point]);
  return [...groups.values()];
}

const failuresOf = (point) => point.runs ? `${point.failed} of ${point.runs}` : 'not run';

function sweepPlot(points) {
  const {width, left, right, top, bottom} = plotArea;
  const y = (rate) => +(bottom - (bottom - top - 10) * rate).toFixed(1);
  const room = (right - left) / points.length;
  const column = (point, i) => {
    const x = +(left + room * (i + 0.5)).toFixed(1);
    const peak = Math.min(y(point.runs ? point.failed / point.runs : 0), bottom - 2);
    const lines = point.label.split(room < 60 ? /, |(?=x)/ : ', ');
    return shape('g', {class: causeTones[point.cause]},
        shape('path', {class: 'column', d: `M${x - 12} ${bottom}V${peak}h24V${bottom}Z`}),
        shape('text', {x, y: peak - 5, 'text-anchor': 'middle'}, point.runs ? `${point.failed}/${point.runs}` : 'limit'),
        lines.map((line, row) => shape('text', {x, y: bottom + 15 + 12 * row, 'text-anchor': 'middle'}, line)));
  };
  const title = axisTitles[points[0].axis];
  return element('figure.card', element('h3', title, element('small', 'launches that failed')),
      shape('svg', {viewBox: `0 0 ${width} ${bottom + 32}`, role: 'img', 'aria-label': title},
          [0, 0.5, 1].map((rate) => [
            shape('path', {class: 'grid', d: `M${left} ${y(rate)}H${right}`}),
            shape('text', {x: left - 8, y: y(rate) + 4, 'text-anchor': 'end'}, 100 * rate + '%')]),
          points.map(column)));
}

function showSweep() {
  byId('sweep').hidden = !campaign.sweep.length;
  fill(byId('sweep'), groupsOf(campaign.sweep, (point) => point.began).map((points) => {
    const troubled = points.filter((point) => point.cause);
    return [
      element('h2', 'Sweep ', element('small', `${points[0].file} on ${points[0].target}`)),
      element('div.plots', groupsOf(points, (point) => point.axis).map(sweepPlot)),
      troubled.length && element('div.card', table([
        {name: 'Axis', cell: (point) => axisTitles[point.axis]},
        {name: 'Point', cell: (point) => point.label},
        {name: 'Failed', cell: failuresOf, numeric: true},
        {name: 'Cause', cell: (point) => badge(causeTones[point.cause], point.cause)},
        {name: 'Message', cell: (point) => element('span.mono', point.message)},
      ], troubled)),
    ];
  }));
}
