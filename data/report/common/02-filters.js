// The filters. They live in the address after "#", so that a view can be sent to someone.

const FILTERS = {
  status: (test) => [test.kind.name],
  module: (test) => [test.module],
  target: (test) => [test.target],
  format: (test) => [test.format],
  rule: (test) => (test.details.rule ? [test.details.rule, ...test.rules] : test.rules),
};

const currentFilter = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const filterAddress = (filter) =>
  `#${new URLSearchParams(Object.entries(filter).filter(([, value]) => value))}`;

/** Changes some filters and keeps the others; then goes to the section of that id, if any. */
function setFilter(change, section) {
  history.pushState(null, '', filterAddress({ ...currentFilter(), ...change }));
  refresh();
  if (section) document.getElementById(section).scrollIntoView();
}

const filterLink = (change, ...label) =>
  el('button.link', { onclick: () => setFilter(change, 'cases') }, label);

function searchText(test) {
  const { message, rule, diagnosis, log, output } = test.details;

  return (test.text ??=
    [test.name, test.cause, test.note, message, rule, diagnosis, log, output].join('\n').toLowerCase());
}

/** Each word must occur; one with * or ? is a glob for the whole name, as on the command line. */
function wordMatcher(word) {
  if (!/[*?]/.test(word)) return (test) => searchText(test).includes(word);

  const source = word.replace(/[^\w*?]/g, '\\$&').replace(/\*+/g, '.*').replaceAll('?', '.');
  const glob = new RegExp(`^${source}$`);
  return (test) => glob.test(test.name);
}

function filteredCases(filter) {
  const checks = (filter.search?.toLowerCase().match(/\S+/g) ?? []).map(wordMatcher);

  for (const [key, valuesOf] of Object.entries(FILTERS)) {
    if (filter[key]) checks.unshift((test) => valuesOf(test).includes(filter[key]));
  }
  return cases.filter((test) => checks.every((check) => check(test)));
}

function filterSelect(key) {
  const values = new Set();

  for (const test of cases) for (const value of FILTERS[key](test)) values.add(value);
  const order = key === 'target' || key === 'format' ? inTableOrder : undefined;

  return el('select',
    { name: key, ariaLabel: key, onchange: ({ target }) => setFilter({ [key]: target.value }) },
    el('option', { value: '' }, `Any ${key}`),
    [...values].sort(order).map((value) => el('option', { value }, value)));
}

function filterBar() {
  function oninput({ target }) {
    history.replaceState(null, '', filterAddress({ ...currentFilter(), search: target.value }));
    refresh();
  }
  const clear = () => setFilter(Object.fromEntries(Object.keys(currentFilter()).map((key) => [key])));

  return el('div', { id: 'filters' },
    el('input', {
      name: 'search', type: 'search', ariaLabel: 'search', oninput,
      placeholder: 'Search names, messages and logs, or give a glob',
    }),
    Object.keys(FILTERS).map(filterSelect),
    el('button.action', { id: 'clear', onclick: clear }, 'Clear'),
    el('nav.wrap'));
}
