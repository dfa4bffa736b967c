// Which of the specification's requirements the cases really checked.

const COVERAGE = {
  broken: { name: 'Broken', tone: 'bad' },
  warned: { name: 'Warning', tone: 'warn' },
  unchecked: { name: 'Not checked', tone: 'unrun' },
  met: { name: 'Met', tone: 'good' },
  unobservable: { name: 'Cannot be observed', tone: 'plain' },
};

function ruleStandings(shown) {
  const standings = new Map(data.rules.map((rule) => [rule.id, { rule, checked: 0, broken: 0, warned: 0 }]));
  const standingOf = (id) => standings.get(id) ??
    standings.set(id, { rule: { id, strength: 'private' }, checked: 0, broken: 0, warned: 0 }).get(id);

  for (const { rules, details: { rule }, kind } of shown) {
    for (const id of rules) standingOf(id).checked++;
    if (!rule) continue;
    standingOf(rule)[kind.tone === 'warn' ? 'warned' : 'broken']++;
    if (!rules.includes(rule)) standingOf(rule).checked++;
  }
  return [...standings.values()];
}

function coverageOf({ rule, checked, broken, warned }) {
  if (broken) return COVERAGE.broken;
  if (warned) return COVERAGE.warned;
  if (checked) return COVERAGE.met;
  return rule.unobservable ? COVERAGE.unobservable : COVERAGE.unchecked;
}

function ruleRow({ rule, checked, broken, warned }) {
  const bad = broken || warned;

  return el('tr', {},
    el('th', {}, checked ? filterLink({ rule: rule.id }, rule.id) : rule.id),
    el('th', {}, rule.strength),
    el('td', {}, rule.text, rule.unobservable && el('div.faint', {}, rule.unobservable)),
    el('th', {}, bad > 0 && `${number(bad)} of `, checked > 0 && plural(checked, 'case')));
}

addSection(50, 'coverage', 'Requirements', (shown) => {
  const standings = ruleStandings(shown);
  const musts = standings.filter(({ rule }) => rule.strength === 'must');
  const groups = groupBy(standings, coverageOf);

  return [
    el('p', {}, `These cases checked ${musts.filter(({ checked }) => checked).length} of the ` +
      `${musts.length} requirements that a driver must meet.`),
    Object.values(COVERAGE).filter((coverage) => groups.has(coverage)).map((coverage) =>
      entry([tag(coverage), el('span.what', {}, plural(groups.get(coverage).length, 'requirement'))],
        () => el('table.ruled', {}, groups.get(coverage).map(ruleRow)), coverage === COVERAGE.broken)),
  ];
});
