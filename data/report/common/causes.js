// Cases grouped by what went wrong, so that one driver bug is one entry.

/** How many of the cases have each format, target or rule, as links that filter. */
function tallies(tests, key, filter) {
  const valueOf = key === 'rule' ? (test) => test.details.rule ?? NONE : (test) => test[key];
  const groups = [...groupBy(tests, valueOf)].filter(([value]) => value !== NONE);

  return groups.length > 0 && el('div.wrap', {},
    groups.sort((a, b) => b[1].length - a[1].length).map(([value, members]) =>
      filterLink({ ...filter, [key]: value }, value, el('span.faint', {}, ` ${number(members.length)}`))));
}

function causeEntry(tests, open) {
  const example = tests.find(({ details }) => Object.values(details.pictures ?? {}).some(pictureUrl)) ?? tests[0];
  const { kind, cause, note, details } = example;
  const filter = { status: kind.name, rule: details.rule, search: cause.replace(/[*?]/g, ' ') };
  const spans = () => ['module', 'target', 'format'].map((key) => [`By ${key}`, tallies(tests, key, filter)]);

  return entry(
    [tag(kind), details.rule && el('code', {}, details.rule), el('span.what', {}, cause || note),
      el('span.aside', {}, plural(tests.length, 'case'))],
    () => fields([
      ['Case', [el('code', {}, example.name), ' ',
        tests.length > 1 && filterLink(filter, `and ${number(tests.length - 1)} more`)]],
      ...caseFields(example),
      ...(tests.length > 1 ? spans() : []),
    ]),
    open);
}

/** The worst and largest group first. Nothing if there is no case. */
function causeList(tests, openFirst) {
  const groups = [...groupBy(tests, (test) => `${test.kind.name}\n${test.details.rule}\n${test.cause}`).values()];

  groups.sort((a, b) => a[0].kind.rank - b[0].kind.rank || b.length - a.length);
  return groups.length > 0 && paged(groups, 25, (group, i) => causeEntry(group, openFirst && i === 0));
}
