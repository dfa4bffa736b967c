// One case in full, and the list of all.

const block = (text) => text && el('pre', {}, String(text).trimEnd());

function ruleText(id) {
  const rule = rulesById.get(id);
  return id && [filterLink({ rule: id }, id), rule && ` (${rule.strength}) ${rule.text}`];
}

function picture([kind, file]) {
  const src = pictureUrl(file);
  return el('figure', {},
    src ? el('img', { src, alt: kind }) : el('code', {}, `pictures/${file}`),
    el('figcaption', {}, kind));
}

/** Functions from a case to further [label, value] pairs. */
const moreCaseFields = [];

function caseFields(test) {
  const { message, rule, diagnosis, phase, pictures: files, warnings, log, output, command } = test.details;

  return [
    ['Note', test.note],
    ['Message', message],
    ['Rule', ruleText(rule)],
    ['Diagnosis', diagnosis && el('strong', {}, diagnosis)],
    ['Pictures', files && el('div.wrap', {}, Object.entries(files).map(picture))],
    ['Phase', phase],
    ['Other warnings', warnings && block([warnings].flat().join('\n'))],
    ['Debug and build log', block(log)],
    ['The driver printed', block(output)],
    ['Reproduce', block(command)],
    ...moreCaseFields.flatMap((more) => more(test)),
  ];
}

function caseEntry(test) {
  const checked = test.rules.map((id) => filterLink({ rule: id }, id));

  return entry(
    [tag(test.kind), el('code', {}, test.name),
      el('span.what.brief.faint', {}, [test.note, test.cause].filter(Boolean).join(': ')),
      el('span.aside', {}, `${(test.seconds * 1000).toFixed(1)} ms`)],
    () => fields([...caseFields(test),
      ['Rules checked', checked.length ? el('div.wrap', {}, checked) : 'none']]));
}

addSection(90, 'cases', 'Cases', (shown) =>
  shown.length
    ? paged([...shown].sort((a, b) => a.kind.rank - b.kind.rank), 50, caseEntry)
    : el('p.faint', {}, cases.length ? 'No case matches the filters.' : 'None.'));
