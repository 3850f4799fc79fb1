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

/** A field that offers `values`, and sets the state's `name` to the one that is picked. */
function menu(state, name, label, values, text = String) {
  const options = values.map((value) => new Option(text(value), value));
  const set = (picked) => ({ ...state, [name]: values.find((value) => String(value) === picked) });
  return { name, label, value: state[name], options, set };
}

/** The prompt while some dice are in, and more are to come. */
const moreDice = (missing) => `Tap in ${count(missing, "more die", "more dice")}.`;

/**
 * `faces` are the keys, each {face, note}. `view(state)` returns:
 *   actions  the buttons beside Undo, each {name, label, next}; with no `next` it is disabled
 *   fields   each a `menu`, or {name, label, value, set(typed), keys} with the keys for a phone
 *   prompt   a sentence of at most two lines, so that the keys stay put; `isWarning` colours it
 *   slots    how many dice are wanted; those tapped in so far are `state.dice`
 *   choices  each {what, detail, worth, unit, next}; those with a worth come best first
 *   hint     small print to go below them
 */
function runAdviser(start, faces, view) {
  let history = recalled() ?? [start];
  let typingIn = null; // the field whose keystrokes make up the last step
  const state = () => history[history.length - 1];

  function go(next, field = null) {
    if (field && field === typingIn) history.pop();
    history.push(next);
    draw(field);
  }

  /** Take a step that puts something else under the finger. */
  function leap(tap, next) {
    ignoreSecondTap(tap);
    go(next);
    if (byId("fields").getBoundingClientRect().top < 0) byId("fields").scrollIntoView();
  }

  const setDice = (dice) => go({ ...state(), dice });

  function draw(typed = null) {
    const { actions, fields, prompt, isWarning, slots, choices = [], hint } = view(state());
    typingIn = typed;
    byId("undo").disabled = history.length === 1;
    actions.forEach(drawAction);
    fields.forEach(drawField);
    Object.assign(byId("prompt"), { textContent: prompt, className: isWarning ? "warning" : "" });
    byId("dice").hidden = !slots;
    byId("tray").replaceChildren(...range(0, slots - 1).map(slot));
    for (const key of byId("keypad").children) key.disabled = state().dice.length >= slots;
    byId("choices").replaceChildren(...choices.map(choice));
    byId("hint").textContent = hint ?? "";
    remember(history);
  }

  // Actions and fields are made once and then updated, so that they keep the focus.
  function drawAction({ name, label, next }) {
    if (!byId(name)) byId("actions").append(element("button", { id: name }, label));
    Object.assign(byId(name), { disabled: !next, onclick: (tap) => leap(tap, next) });
  }

  function drawField({ name, label, value, options, keys, set }) {
    if (!byId(name)) {
      const made = options
        ? element("select", { id: name })
        : element("input", { id: name, inputMode: keys, autocomplete: "off" });
      byId("fields").append(element("label", {}, label, made));
    }
    const control = byId(name);
    if (options) {
      control.replaceChildren(...options);
      control.disabled = options.length < 2;
      control.onchange = () => go(set(control.value));
    } else {
      // Each keystroke counts at once. A redraw on leaving the field would swallow the next tap.
      control.oninput = () => go(set(control.value), name);
      control.onfocus = () => control.select();
      control.onkeyup = ({ key }) => key === "Enter" && control.blur();
    }
    if (name !== typingIn) control.value = value;
  }

  function slot(at) {
    const dice = state().dice;
    const empty = at >= dice.length;
    const onclick = () => setDice(dice.filter((_, other) => other !== at));
    const die = element("button", { disabled: empty, onclick }, empty ? "" : dice[at]);
    die.setAttribute("aria-label", empty ? "No die yet" : `Take back the ${dice[at]}`);
    return die;
  }

  function choice(offer, at) {
    const lines = ["what", "worth", "detail", "unit"].map((part) =>
      element("span", { className: part }, offer[part] ?? "", " "),
    );
    const className = at === 0 && offer.worth ? "best" : "";
    const onclick = (tap) => leap(tap, offer.next);
    return element("li", {}, element("button", { className, onclick }, ...lines));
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
  // Follow the game in another tab, so that a tab left open cannot overwrite it.
  window.onstorage = ({ key }) => {
    if (key !== STORE) return;
    history = recalled() ?? history;
    draw();
  };
  draw();
}

const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };

/** Whatever has moved under the finger does not get the second half of a double tap. */
function ignoreSecondTap(first) {
  if (!first.detail) return; // it came from a keyboard
  for (const kind of ["mousedown", "click"]) addEventListener(kind, ignore, true);

  function ignore(tap) {
    const isSoon = tap.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
    const distance = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY);
    if (isSoon && distance < DOUBLE_TAP.pixels) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      removeEventListener(tap.type, ignore, true);
    }
  }
}

// The browser keeps the game, and the last steps to undo, apart for each set of rules.
const STORE = `adviser ${digest}`;
const STEPS_KEPT = 200;

function remember(history) {
  try {
    localStorage.setItem(STORE, JSON.stringify(history.slice(-STEPS_KEPT)));
  } catch {
    byId("unsaved").hidden = false;
  }
}

function recalled() {
  try {
    return JSON.parse(localStorage.getItem(STORE));
  } catch {
    return null;
  }
}
