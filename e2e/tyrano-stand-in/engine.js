/**
 * A stand-in for TyranoScript, with just enough of its scenario language and of `TYRANO.kag` to run
 * the plugin's example. The engine's terms forbid passing it on, so this shares only its names.
 */
const [base, message, clickable, menu] = [
  '#tyrano_base',
  '.message_inner',
  '.layer_event_click',
  '.layer_menu',
].map((selector) => document.querySelector(selector));
base.style.scale = innerWidth / 1280;

const variables = { tf: {}, sf: {} };
const evaluate = (code) => new Function('tf', 'sf', `return ${code}`)(variables.tf, variables.sf);
const listeners = [];
const emit = (event) => {
  for (const [type, listener] of listeners) if (type === event) listener();
};
let steps = [];
let at = -1;
let saved;

/** A line is a comment, a label, or a mix of tags and text. */
function parse(source) {
  return source.split(/\r?\n/).flatMap((line) => {
    if (line.startsWith(';')) return [];
    if (line.startsWith('*')) return { name: 'label', given: { label: line.slice(1) } };
    return [...line.matchAll(/\[(\w+)([^\]]*)\]|[^[]+/g)].map(([whole, name, rest]) => {
      if (!name) return { name: 'text', given: { words: whole } };
      const pairs = [...rest.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, value]);
      return { name, given: Object.fromEntries(pairs) };
    });
  });
}

async function open(scenario) {
  steps = parse(await (await fetch(`data/scenario/${scenario}`)).text());
  const labels = steps.flatMap(({ given }, index) => (given.label ? [[given.label, index]] : []));
  Object.assign(kag.stat, { current_scenario: scenario, map_label: Object.fromEntries(labels) });
}

function nextOrder() {
  clickable.style.display = 'none';
  if (kag.stat.is_strong_stop) return;
  const { name, given } = steps[++at];
  if (given.cond && !evaluate(given.cond)) return nextOrder();
  const values = Object.entries(given).map(([key, value]) => [
    key,
    value.startsWith('&') ? evaluate(value.slice(1)) : value,
  ]);
  kag.ftag.master_tag[name].start(Object.fromEntries(values));
}

async function goTo(scenario, find) {
  kag.stat.is_strong_stop = false;
  await open(scenario);
  at = find();
  nextOrder();
}

const nextOrderWithLabel = (label, scenario = kag.stat.current_scenario) =>
  goTo(scenario, () => (label ? kag.stat.map_label[label.slice(1)] : -1));

/** A tag that does its work, and goes on. */
const passing = (work) => async (given) => {
  await work?.(given);
  nextOrder();
};

const calls = [];
const TAGS = {
  label: passing(),
  position: passing(),
  layopt: passing(),
  text: passing(({ words }) => message.append(words)),
  cm: passing(() => message.replaceChildren()),
  eval: passing(({ exp }) => evaluate(exp)),
  // As the engine does, it runs the script's text, which then has no address.
  loadjs: passing(async ({ storage }) => {
    const text = await (await fetch(`data/others/${storage}`)).text();
    document.head.append(Object.assign(document.createElement('script'), { text }));
  }),
  autosave: passing(() => {
    emit('snapsave-start');
    saved = JSON.stringify({ stat: kag.stat, at });
  }),
  autoload() {
    emit('load-start');
    const data = JSON.parse(saved);
    kag.stat = data.stat;
    variables.tf = {};
    emit('load-beforemaking');
    goTo(kag.stat.current_scenario, () => data.at);
  },
  plugin({ name }) {
    calls.push([kag.stat.current_scenario, at]);
    nextOrderWithLabel('', `../others/plugin/${name}/init.ks`);
  },
  return() {
    const [scenario, index] = calls.pop();
    goTo(scenario, () => index);
  },
  jump: ({ target, storage }) => nextOrderWithLabel(target, storage),
  p() {
    clickable.style.display = '';
    if (kag.stat.is_skip) clickable.click();
  },
  s: () => Object.assign(kag.stat, { is_stop: true, is_strong_stop: true }),
};
clickable.onclick = () => {
  message.replaceChildren();
  nextOrder();
};

const kag = {
  config: { scWidth: '1280', scHeight: '720' },
  stat: { stack: { macro: [] } },
  tmp: {},
  layer: { layer_event: [clickable], layer_menu: [menu] },
  ftag: {
    master_tag: Object.fromEntries(Object.entries(TAGS).map(([name, start]) => [name, { start }])),
    nextOrder,
    nextOrderWithLabel,
    hideNextImg() {},
  },
  on: (type, listener) => listeners.push([type, listener]),
  error: (words) => alert(words),
};
window.TYRANO = { kag };
nextOrderWithLabel('', 'first.ks');
