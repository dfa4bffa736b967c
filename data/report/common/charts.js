// Metrics as bars with their quartiles, and what a soak case held over time.

const figure = (value) => Number(value).toLocaleString('en', { maximumSignificantDigits: 3 });
const listOf = (value) => (Array.isArray(value) ? value.filter(Boolean) : []);

function svg(name, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);

  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function metricRow({ name, unit, median, low, high, samples }, longest) {
  const x = (value) => `${(100 * value) / longest || 0}%`;
  const title = visible(`quartiles ${figure(low)} to ${figure(high)} ${unit}, of ${samples} samples`);

  return el('tr', { title },
    el('th', {}, name),
    el('td', {}, svg('svg', { class: 'bar' },
      svg('rect', { width: x(median), height: '100%' }),
      svg('line', { x1: x(low), x2: x(high), y1: '50%', y2: '50%' }))),
    el('td.value', {}, `${figure(median)} ${unit}`));
}

function barChart([group, metrics]) {
  const longest = Math.max(...metrics.map(({ high }) => high));

  return el('figure.chart', {},
    el('table', {}, metrics.map((metric) => metricRow(metric, longest))),
    el('figcaption', {}, `${group}; ${metrics[0].higher_is_better ? 'longer' : 'shorter'} is better`));
}

/** The axis starts at zero, so that noise does not look like growth. */
function curveChart({ name, unit, interval, values, growth_per_minute: growth }) {
  const all = [values].flat().map(Number);
  const [bottom, top] = [Math.min(0, ...all), 1.1 * Math.max(1, ...all)];
  const points = all.map((value, i) => `${i},${(top - value) / (top - bottom)}`).join(' ');

  return el(`figure.chart.${growth > 0 ? 'warn' : 'known'}`, {},
    svg('svg', { class: 'curve', viewBox: `0 0 ${Math.max(all.length - 1, 1)} 1`, preserveAspectRatio: 'none' },
      svg('polyline', { points })),
    el('figcaption', {}, `${name}: ${figure(all[0])} to ${figure(all.at(-1))} ${unit} in ${figure(interval * all.length)} s`,
      growth > 0 && el('strong', {}, `, growing by ${figure(growth)} a minute`)));
}

function chartsOf({ details }) {
  const charts = [
    ...[...groupBy(listOf(details.metrics), ({ group }) => group)].map(barChart),
    ...listOf(details.curves).map(curveChart),
  ];
  return charts.length > 0 && el('div.charts', {}, charts);
}

moreCaseFields.push((test) => [
  ['Steps', block(test.details.listing)],
  ['Files', test.details.files && block(listOf(test.details.files).map((file) => `pictures/${file}`).join('\n'))],
]);

addSection(20, 'measurements', 'Measurements', (shown) => {
  const measured = shown.filter(({ details }) => details.metrics || details.curves);

  return measured.length > 0 && [
    el('p.faint', {}, 'A bar is a median, and its line spans the quartiles. A curve is the least in use over time.'),
    measured.map((test) => [
      el('h3', {}, test.name, el('span.faint', {}, ` ${test.note ?? test.details.soaked ?? ''}`)),
      chartsOf(test)]),
  ];
});
