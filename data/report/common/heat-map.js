// Format by target, for each module. A cell shows the worst news among its cases.

const MOST_COLUMNS = 44;
const CELL_MARKS = { good: '\u00b7', plain: '\u2013' };

function heatCell(module, target, format, tests) {
  if (!tests) return el('td');

  const worst = tests.reduce((a, b) => (b.kind.rank < a.kind.rank ? b : a)).kind;
  const count = tests.filter((test) => test.kind.rank === worst.rank).length;
  const counts = [...groupBy(tests, (test) => test.kind.name)].map(([name, all]) => `${name} ${all.length}`);
  const title = visible(`${module}, ${target}, ${format}: ${counts.join(', ')}`);

  return el('td', {}, el(`button.cell.${worst.tone}`,
    { title, ariaLabel: title, onclick: () => setFilter({ module, target, format }, 'cases') },
    CELL_MARKS[worst.tone] ?? (count > 99 ? '99+' : count)));
}

function heatTable(module, formats, tests) {
  const rows = groupBy(tests, (test) => test.target);

  function row(target) {
    const cells = groupBy(rows.get(target), (test) => test.format);
    return el('tr', {}, el('th', {}, target),
      formats.map((format) => heatCell(module, target, format, cells.get(format))));
  }
  return el('table', {},
    el('thead', {}, el('tr', {}, el('th'), formats.map((format) => el('th', {}, el('span', {}, format))))),
    el('tbody', {}, [...rows.keys()].sort(inTableOrder).map(row)));
}

/** A wide map is cut into several tables, so that no failure lies beyond the edge of the page. */
function heatMap([module, tests]) {
  const byFormat = groupBy(tests, (test) => test.format);
  const formats = [...byFormat.keys()].sort(inTableOrder);
  const parts = groupBy(formats, (format) => Math.floor(formats.indexOf(format) / MOST_COLUMNS));

  return el('div.map', {},
    el('h3', {}, module, el('span.faint', {}, ` ${plural(tests.length, 'case')}`)),
    [...parts.values()].map((part) =>
      heatTable(module, part, part.flatMap((format) => byFormat.get(format)))));
}

addSection(30, 'maps', 'Formats and targets', (shown) => {
  const kinds = [...new Set(shown.map((test) => test.kind))].sort((a, b) => a.rank - b.rank);
  const modules = [...groupBy(shown, (test) => test.module)].sort((a, b) => b[1].length - a[1].length);

  return shown.length > 0 && [
    el('div.wrap', {}, kinds.map(tag),
      el('span.faint', {}, 'A cell shows the worst of its cases, and how many are so. Click it to see them.')),
    el('div.maps', {}, modules.map(heatMap)),
  ];
});
