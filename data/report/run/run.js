// The driver, and why cases did not pass.

addHead(() => [
  !data.run.complete && notice('unrun', `Incomplete: ${data.run.stopped ?? 'the run was cut off'}`),
  [data.run.notes ?? []].flat().slice(0, 20).map((note) => notice('plain', note)),
  el('table.facts', {}, runFacts(data.run).map(([label, text]) =>
    el('tr', {}, el('th', {}, label), el('td', {}, text)))),
]);

const withTone = (tests, ...tones) => tests.filter((test) => tones.includes(test.kind.tone));

addSection(10, 'failures', 'Failures', (shown) => causeList(withTone(shown, 'bad'), true));
addSection(40, 'others', 'Known failures, warnings and skips', (shown) =>
  causeList(withTone(shown, 'known', 'warn', 'plain'), false));
