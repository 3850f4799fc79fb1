// What both advisers share: the dice, the fields, the list of choices, and undo.
//
// A game supplies `view(state)`, which says what to show and the state that each tap leads to.
// States are never edited, so to undo is to go back to the one before.
"use strict";

const byId = (id) => document.getElementById(id);
const grouped = (number, digits) => number.toLocaleString("en-US", digits).replace("-", "−");
const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
const rising = (dice) => [...dice].sort((a, b) => a - b);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Whether the dice `some` are all among `dice`. Both are in rising order. */
function among(some, dice) {
  let found = 0;
  for (const face of dice) {
    if (face === some[found]) found += 1;
  }
  return found === some.length;
}

/**
 * `faces` are the keys, each {face, note}. `view(state)` returns:
 *   fields   each {name, label, value, set(value)}, with `options` as [value, text] for a menu,
 *            or else the `keys` that a phone should offer
 *   slots    how many dice are wanted; those tapped in so far are `state.dice`
 *   prompt   a sentence; `state.slip`, about a bad entry, takes its place
 *   choices  each {what, detail, worth, unit, next}, best first
 *   restart  the label of that button, and the state that it leads to
 */
function runAdviser(start, faces, view) {
  const history = recalled() ?? [start];
  const state = () => history[history.length - 1];

  function go(next) {
    history.push(next);
    draw();
  }

  const setDice = (dice) => go({ ...state(), dice, slip: "" });

  function draw() {
    const shown = view(state());
    const dice = state().dice;
    shown.fields.forEach((field) => drawField(field, (value) => go(field.set(value))));
    byId("prompt").textContent = state().slip || shown.prompt;
    byId("prompt").className = state().slip ? "warning" : "";
    byId("tray").replaceChildren(...range(0, shown.slots - 1).map(slot));
    byId("choices").replaceChildren(...shown.choices.map(choice));
    for (const key of byId("keypad").children) key.disabled = dice.length >= shown.slots;
    byId("undo").disabled = history.length === 1;
    const [label, afresh] = shown.restart;
    Object.assign(byId("restart"), { textContent: label, onclick: () => go(afresh) });
    remember(history);
  }

  function slot(at) {
    const dice = state().dice;
    const empty = at >= dice.length;
    const onclick = () => setDice(dice.filter((_, other) => other !== at));
    const die = element("button", { disabled: empty, onclick }, empty ? "" : dice[at]);
    die.setAttribute("aria-label", empty ? "No die yet" : `Take back the ${dice[at]}`);
    return die;
  }

  function choice(offer) {
    const lines = ["what", "worth", "detail", "unit"].map((part) =>
      element("span", { className: part }, offer[part] ?? "", " "),
    );
    return element("li", {}, element("button", { onclick: () => go(offer.next) }, ...lines));
  }

  for (const { face, note } of faces) {
    const onclick = () => setDice([...state().dice, face]);
    const small = note ? [element("small", {}, note)] : [];
    byId("keypad").append(element("button", { value: face, onclick }, face, ...small));
  }
  byId("undo").onclick = () => {
    history.pop();
    draw();
  };
  draw();
}

/** A field is made once and then updated, so that it keeps the focus. */
function drawField(field, change) {
  let control = byId(field.name);
  if (!control) {
    control = element(field.options ? "select" : "input", { id: field.name });
    if (!field.options) Object.assign(control, { inputMode: field.keys, autocomplete: "off" });
    control.onfocus = () => control.select?.();
    byId("fields").append(element("label", {}, field.label, control));
  }
  if (field.options) {
    control.replaceChildren(...field.options.map(([value, text]) => new Option(text, value)));
    control.disabled = field.options.length < 2;
  }
  control.value = field.value;
  control.onchange = () => change(field.options ? Number(control.value) : control.value);
}

// A phone may reload a page that it has put to sleep, so the last taps are kept with the tab.
const STORE = `adviser ${digest}`;
const TAPS_KEPT = 200;

function remember(history) {
  try {
    sessionStorage.setItem(STORE, JSON.stringify(history.slice(-TAPS_KEPT)));
  } catch {
    // Storage is switched off. Only a reload would have needed it.
  }
}

function recalled() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE));
  } catch {
    return null;
  }
}
