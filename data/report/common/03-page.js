// The frame: a verdict, a head, the filters, and sections that follow the filters.

const heads = [];
const sections = [];

/** `show()` gives elements for the top of the page. */
const addHead = (show) => heads.push(show);

/** `show(cases)` gives the elements for the cases that pass the filters, or nothing to hide the
 * section. Sections stand in rising `order`. */
const addSection = (order, id, title, show) => sections.push({ order, id, title, show });

/** The facts about a run, as [label, text]. */
function runFacts(run) {
  const { platform = {}, device = {}, gl = {}, winsys } = run.driver ?? {};
  const join = (...parts) => parts.filter(Boolean).join(', ');

  return [
    ['Device', join(device.name, device.driver_version && `driver ${device.driver_version}`)],
    ['Platform', join(platform.name, platform.version)],
    ['OpenGL', join(gl.renderer, gl.version, winsys && `through ${winsys}`)],
    ['Run', join(`profile ${run.profile}`, `seed ${run.seed}`, run.size && `size ${run.size}`,
      run.shard && `shard ${run.shard}`, run.merged_shards && plural(run.merged_shards, 'shard'),
      run.started, run.seconds && `${Number(run.seconds).toFixed(1)} s`, `clgltst ${run.version}`)],
  ];
}

function refresh() {
  const filter = currentFilter();
  const shown = filteredCases(filter);
  const links = [];

  for (const control of document.querySelectorAll('#filters [name]')) {
    if (control.value !== (filter[control.name] ?? '')) control.value = filter[control.name] ?? '';
  }
  document.querySelector('main').replaceChildren(...sections.flatMap(({ id, title, show }) => {
    const contents = show(shown);
    if (!contents) return [];

    const section = el('section', { id }, el('h2', {}, title), contents);
    links.push(el('button.link', { onclick: () => section.scrollIntoView() }, title));
    return [section];
  }));
  document.querySelector('nav').replaceChildren(...links,
    el('span.faint', { id: 'shown' }, `${number(shown.length)} of ${plural(cases.length, 'case')}`));
}

function showPage() {
  const { tone, headline, detail } = data.verdict;

  document.title = visible(`${headline}: ${data.run.driver?.device?.name ?? 'clgltst'}`);
  sections.sort((a, b) => a.order - b.order);
  document.body.append(
    el('header', {},
      el(`div.${tone}`, { id: 'verdict' }, el('h1', {}, headline), el('p', {}, detail)),
      data.notice && notice('warn', data.notice),
      heads.map((show) => show())),
    filterBar(),
    el('main'));
  addEventListener('popstate', refresh);
  refresh();
}
