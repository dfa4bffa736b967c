// Building elements. Text only ever enters the page as text nodes.

/** Shows control characters, and those that reorder or hide text, as their codes. */
const visible = (text) =>
  String(text).replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (letter) =>
    `\\x${letter.codePointAt(0).toString(16).padStart(2, '0')}`);

/** `spec` is "tag.class.class". Children are nodes, text, nested arrays, or nothing. */
function el(spec, properties, ...children) {
  const [tag, ...classes] = spec.split('.');
  const element = Object.assign(document.createElement(tag), properties);

  if (classes.length) element.classList.add(...classes);
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child instanceof Node ? child : visible(child));
  }
  return element;
}

const number = (count) => count.toLocaleString('en');
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
const tag = ({ name, tone }) => el(`span.tag.${tone}`, {}, name);
const notice = (tone, text) => el(`p.notice.${tone}`, {}, text);

/** Labelled values; pairs without a value are left out. */
const fields = (pairs) =>
  el('dl', {}, pairs.filter(([, value]) => value).map(([label, value]) =>
    [el('dt', {}, label), el('dd', {}, value)]));

/** A line that opens. Its contents are made when first needed. */
function entry(summary, contents, open = false) {
  const element = el('details.entry', { open }, el('summary', {}, summary));
  const fill = () => element.childElementCount === 1 && element.append(contents());

  element.firstChild.addEventListener('click', fill);
  if (open) fill();
  return element;
}

/** Shows `step` items at a time, so that a long list costs nothing until it is read. */
function paged(items, step, show) {
  const list = el('div');
  const more = el('button.action.more', { onclick: extend });

  function extend() {
    const start = list.childElementCount;
    list.append(...items.slice(start, start + step).map((item, i) => show(item, start + i)));
    more.textContent = `Show more (${number(items.length - list.childElementCount)} left)`;
    more.hidden = list.childElementCount === items.length;
  }
  extend();
  return [list, more];
}

/** A Map from each key to its items. */
function groupBy(items, keyOf) {
  const groups = new Map();

  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}
