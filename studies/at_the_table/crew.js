// Ship, Captain & Crew: which cargo dice to keep.
//
// `tables.positions` gives, for a position, the number of a ranking. A ranking lists every set of
// dice, best first, and the share of the pot that keeping each one brings, in millionths.
"use strict";

/** The choices for a whole cargo, best first, each {kept, share}. */
function advise({ dice, rollsLeft, seat, toBeat, tied, limit }) {
  const position = [seat, toBeat, tied, limit, rollsLeft].join(" ");
  const [order, shares] = tables.rankings[tables.positions[position]];
  const cargo = rising(dice);
  return order
    .map((set, at) => ({ kept: tables.sets[set], share: shares[at] / 1e6 }))
    .filter(({ kept }) => among(kept, cargo));
}

/** Bring the other fields into line with a change to one. */
function possible(state) {
  const first = state.seat === 1;
  const toBeat = first ? 0 : state.toBeat;
  const tied = toBeat ? Math.min(state.tied, state.seat - 1) : 1;
  const limit = first ? tables.rolls : state.limit;
  const rollsLeft = Math.min(state.rollsLeft, limit - 1);
  return { ...state, toBeat, tied, limit, rollsLeft };
}

function fields(state) {
  const menu = (name, label, values, text = String) => ({
    name,
    label,
    value: state[name],
    options: values.map((value) => [value, text(value)]),
    set: (value) => possible({ ...state, [name]: value }),
  });
  const later = state.seat > 1;
  const scores = later ? range(tables.cargoDice, tables.cargoDice * tables.sides) : [];
  const menus = [
    menu("seat", "Your seat", range(1, tables.players), (seat) => `${seat} of ${tables.players}`),
    menu("toBeat", "Score to beat", [0, ...scores], (score) => String(score || "none")),
    menu("tied", "Players on it", range(1, state.toBeat ? state.seat - 1 : 1)),
    menu("rollsLeft", "Rolls left", range(0, state.limit - 1)),
  ];
  if (tables.firstSetsRolls) {
    menus.push(menu("limit", "Seat 1's rolls", range(later ? 1 : tables.rolls, tables.rolls)));
  }
  return menus;
}

const total = (dice) => dice.reduce((sum, face) => sum + face, 0);

/** To one decimal, but never passing for 0% or 100%. */
function percent(share) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  if (share < 0.001) return "<0.1%";
  return share > 0.999 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

function offer(state, { kept, share }) {
  const toRoll = tables.cargoDice - kept.length;
  const worth = { worth: percent(share), unit: "of the pot" };
  if (!toRoll) {
    const next = { ...state, rollsLeft: 0 };
    return { ...worth, what: "Stay", detail: `on ${total(kept)}`, next };
  }
  return {
    ...worth,
    what: kept.length ? `Keep ${kept.join(" ")}` : "Roll it all",
    detail: kept.length ? `and roll ${count(toRoll, "die", "dice")}` : "keeping no cargo",
    next: { ...state, dice: kept, rollsLeft: state.rollsLeft - 1 },
  };
}

function view(state) {
  const shown = {
    fields: fields(state),
    slots: tables.cargoDice,
    choices: [],
    restart: ["New turn", { ...start, seat: state.seat }],
  };
  const missing = tables.cargoDice - state.dice.length;
  if (missing === tables.cargoDice) {
    return { ...shown, prompt: `Once you hold ${tables.sequence}, tap in your cargo.` };
  }
  if (missing) {
    return { ...shown, prompt: `Tap in ${count(missing, "more die", "more dice")}.` };
  }
  if (!state.rollsLeft) {
    return { ...shown, prompt: `Your turn is over. You score ${total(state.dice)}.` };
  }
  const choices = advise(state).map((choice) => offer(state, choice));
  return { ...shown, choices, prompt: "The best choice is on top. Tap yours." };
}

const limit = tables.rolls;
const start = { dice: [], seat: 1, toBeat: 0, tied: 1, limit, rollsLeft: limit - 1 };
const keys = range(1, tables.sides).map((face) => ({ face }));
runAdviser(start, keys, view);
