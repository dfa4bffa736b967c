// The results, as harness/report/page.c wrote them.

const readJson = (id) => JSON.parse(document.getElementById(id).textContent);
const data = readJson('data');
const rulesById = new Map(data.rules.map((rule) => [rule.id, rule]));

const TONES = ['bad', 'unrun', 'known', 'warn', 'good', 'plain'];
const NONE = 'none';
for (const kind of data.classes) kind.rank = TONES.indexOf(kind.tone);

const ruleLists = data.words.map((word) => (word ? word.split(' ') : []));
const wordOrder = new Map(data.words.map((word, index) => [word, index]));
const inTableOrder = (a, b) => (wordOrder.get(a) ?? 1e9) - (wordOrder.get(b) ?? 1e9);

/** `details` has the keys of a case in results.json, such as message, rule and pictures. */
const cases = readJson('rows').map(([name, kind, target, format, us, rules, details = {}, note]) => ({
  name,
  module: name.split('.', 1)[0],
  kind: data.classes[kind],
  target: data.words[target] || NONE,
  format: data.words[format] || NONE,
  seconds: us / 1e6,
  rules: ruleLists[rules],
  cause: String(details.cause ?? details.message ?? ''),
  details,
  note,
}));

let pictures;
/** A data URL, or undefined if the page does not carry that file. */
function pictureUrl(file) {
  pictures ??= new Map(Object.entries(readJson('pictures')));
  return pictures.has(file) ? `data:image/png;base64,${pictures.get(file)}` : undefined;
}
