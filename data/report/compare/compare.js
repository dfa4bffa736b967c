// Two runs side by side, and a section for each kind of change. `cases` holds those that changed.

addHead(() => {
  const [old, latest] = [data.old, data.new].map(({ run, path, totals }) =>
    [['Results', path], ...runFacts(run), ['Totals', totals]]);

  return [
    data.notes.map((note) => notice('plain', `Note: ${note}.`)),
    el('table.facts', {},
      el('tr', {}, el('th'), el('th', {}, 'Old'), el('th', {}, 'New')),
      old.map(([label, text], i) =>
        el('tr', {}, el('th', {}, label), el('td', {}, text), el('td', {}, latest[i][1])))),
  ];
});

const featuresByClass = new Map(data.features);

data.classes.forEach((kind, index) => {
  addSection(kind.rank < TONES.indexOf('good') ? 10 : 40, `change-${index}`, kind.name, (shown) => {
    const tests = shown.filter((test) => test.kind === kind);
    const features = featuresByClass.get(index);

    if (features) return el('div.wrap', {}, features.map((name) => el('code', {}, name)));
    return tests.length > 0 && [
      fields(['format', 'target', 'rule'].map((key) =>
        [`By ${key}`, tallies(tests, key, { status: kind.name })])),
      el('div.more', {}, causeList(tests, kind.tone === 'bad')),
    ];
  });
});
