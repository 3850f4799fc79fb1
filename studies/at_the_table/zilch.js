// Zilch: which dice to keep, and whether to bank.
//
// `tables.keeps[opened]` gives the points of every set of dice that may be kept, with 0 for a wild.
// `opened` spells the sets that may still grow, as in "444"; without add_to_triples it is "".
// `tables.gains[total / unit][column]` is what rolling gains over a turn's total, in parts of a
// unit, and `tables.columns` numbers the dice to roll and the open sets, as in "3 444".
// `tables.gainsUnopened` is the same for a player who has yet to make the opening.
"use strict";

const countsAs = (face) => (tables.wild.includes(face) ? 0 : face);
const leastBank = (score) => (score <= 0 ? tables.opening : tables.minBank);
const diceWords = (number) => count(number, "die", "dice");

/** The open sets after a keep that leaves dice. A wild neither opens a set nor joins one. */
function openedAfter(opened, kept) {
  if (!tables.addToTriples) return "";
  const isSet = (face) => face && kept.filter((other) => other === face).length > 2;
  const joining = kept.filter((face) => opened.includes(face) || isSet(face));
  return rising([...opened, ...joining]).join("");
}

/** Every legal keep, each {faces, points, left, opened}: most points first, then most dice. */
function keeps(roll, before) {
  const counted = rising(roll.map(countsAs));
  const wilds = rising(roll.filter((face) => !countsAs(face)));
  const found = [];
  for (const [key, points] of Object.entries(tables.keeps[before])) {
    const kept = [...key].map(Number);
    if (among(kept, counted)) {
      const faces = rising(kept.map((face, at) => face || wilds[at])); // wilds sort first
      const left = roll.length - kept.length;
      const opened = left ? openedAfter(before, kept) : "";
      found.push({ faces, points, left: left || tables.dice, opened });
    }
  }
  const lowest = (a, b) => a.faces.join("").localeCompare(b.faces.join(""));
  return found.sort((a, b) => b.points - a.points || b.left - a.left || lowest(a, b));
}

const columnOf = ({ left, opened }) => tables.columns[`${left} ${opened}`];

/** The mean points that the turn ends with after rolling on; null past the end of the table. */
function rollValue(pool, total, score) {
  const step = total / tables.unit;
  const unopened = score <= 0 && tables.gainsUnopened[step];
  const gain = (unopened || tables.gains[step])?.[columnOf(pool)];
  return gain === undefined ? null : ((step * tables.parts + gain) * tables.unit) / tables.parts;
}

/** The best way to bank and the best way to roll each pool of dice; the best of them first. */
function advise({ dice, held, score, opened }) {
  const banks = [];
  const rolls = [];
  for (const keep of keeps(dice, opened)) {
    const total = held + keep.points;
    const mustRoll = tables.forcedHotDice && keep.left === tables.dice;
    if (!mustRoll && total >= leastBank(score)) {
      const reaches = score + total >= tables.target;
      const wins = reaches && tables.ending === "first";
      banks.push({ ...keep, total, bank: true, value: total, reaches, wins });
    }
    const value = rollValue(keep, total, score);
    rolls.push({ ...keep, total, bank: false, value, reaches: false, wins: false });
  }
  // The sort is stable, so ties go to banking, and then to more points.
  const ranked = [...banks, ...rolls];
  if (rolls.every((choice) => choice.value !== null)) {
    ranked.sort((a, b) => b.wins - a.wins || b.value - a.value);
  }
  const diceNext = (choice) => (choice.bank ? "none" : columnOf(choice));
  return ranked.filter((choice) => choice === ranked.find((c) => diceNext(c) === diceNext(choice)));
}

// A state has your `score` and the `zilches` that you have thrown in a row. For this turn it has
// the points `held`, the dice `toRoll`, the `opened` sets and the `dice` tapped in. `lastBank` and
// `lastLeft` are what you might take over. `doubts` holds typed text that is no possible number.

function newTurn(score, zilches, news = "") {
  const turn = { held: 0, toRoll: tables.dice, opened: "", dice: [] };
  return { ...turn, score, zilches, news, lastBank: 0, lastLeft: 1, doubts: {} };
}

function onAverage(value) {
  const digits = { minimumFractionDigits: tables.decimals, maximumFractionDigits: tables.decimals };
  return { worth: value === null ? "?" : grouped(value, digits), unit: "on average" };
}

const ENDINGS = {
  final_round: "the final round decides",
  equal_turns: "the round is played out",
};

function offer(state, choice) {
  const { faces, left, opened, total, value } = choice;
  const kept = `Keep ${faces.join(" ")}`;
  if (!choice.bank) {
    const hot = faces.length === state.dice.length;
    const news = hot ? "Hot dice!" : "";
    return {
      what: `${kept}, roll ${diceWords(left)}`,
      detail: `${hot ? "hot dice, " : ""}with ${grouped(total)} at stake`,
      ...onAverage(value),
      next: { ...newTurn(state.score, state.zilches, news), held: total, toRoll: left, opened },
    };
  }
  const score = state.score + total;
  let [detail, news] = [`for a score of ${grouped(score)}`, `You banked ${grouped(total)}.`];
  if (choice.wins) {
    [detail, news] = ["wins the game", `You win, with ${grouped(score)}.`];
  } else if (choice.reaches) {
    detail = `reaches the target; ${ENDINGS[tables.ending]}`;
    news = `You have ${grouped(score)}. Now ${ENDINGS[tables.ending]}.`;
  }
  const next = newTurn(score, 0, news);
  return { what: `${kept}, bank`, detail, worth: grouped(total), unit: "for certain", next };
}

/** The next turn, less the penalty if this zilch completes a run. */
function afterZilch({ score, zilches }) {
  if (!tables.penalty) return newTurn(score, 0, "Zilch.");
  const run = zilches + 1;
  if (run < tables.zilchRun) return newTurn(score, run, `Zilch ${run} of ${tables.zilchRun}.`);
  const lost = Math.min(tables.penalty, Math.max(0, score - tables.floor));
  return newTurn(score - lost, 0, `The zilch penalty took ${grouped(lost)}.`);
}

function zilch(state) {
  const lost = state.held ? `loses the turn's ${grouped(state.held)}` : "scores nothing";
  return { what: "Zilch: end the turn", detail: lost, next: afterZilch(state) };
}

function mayTakeOver({ score, held, toRoll, dice }) {
  const isFresh = !held && toRoll === tables.dice && !dice.length;
  return Boolean(tables.takeOver) && isFresh && (score > 0 || !tables.needsOpening);
}

/** Taking over the last player's dice, and starting afresh: the better first. */
function takeOver(state) {
  const { score, zilches, lastBank, lastLeft } = state;
  const fresh = newTurn(score, zilches);
  const take = {
    what: `Take over ${diceWords(lastLeft)}`,
    detail: `with ${grouped(lastBank)} at stake`,
    ...onAverage(rollValue({ left: lastLeft, opened: "" }, lastBank, score)),
    next: { ...fresh, held: lastBank, toRoll: lastLeft },
  };
  const decline = {
    what: "Start afresh",
    detail: `with ${diceWords(tables.dice)}`,
    ...onAverage(rollValue({ left: tables.dice, opened: "" }, 0, score)),
    next: fresh,
  };
  const enough = tables.takeOver[lastLeft - 1] ?? Infinity;
  return lastBank >= enough ? [take, decline] : [decline, take];
}

function whenToTakeOver() {
  const from = (total, at) => `${diceWords(at + 1)} ${total ? `from ${grouped(total)}` : "never"}`;
  return (
    `Take over the last player's ${tables.takeOver.map(from).join(", ")}. ` +
    "This goes by points, and ignores what your bank leaves to the next player."
  );
}

/** A whole number as people type it, such as 1500, 1,500 or −500; NaN if it is not one. */
function readPoints(typed) {
  const text = typed.trim().replace("−", "-") || "0";
  const isWhole = /^-?(\d{1,9}|\d{1,3}([,.'’\s]\d{3}){1,2})$/.test(text);
  return isWhole ? Number(text.replace(/[^\d-]/g, "")) : NaN;
}

const TYPED = {
  score: { label: "Your score", isAllowed: Number.isInteger, allowed: "a whole number" },
  held: {
    label: "This turn",
    isAllowed: (value) => value >= 0 && value % tables.unit === 0,
    allowed: `0 or a multiple of ${tables.unit}`,
  },
};

function typedField(state, name, keys) {
  function set(typed) {
    const value = readPoints(typed);
    const { [name]: _, ...doubts } = state.doubts;
    if (TYPED[name].isAllowed(value)) return { ...state, [name]: value, news: "", doubts };
    return { ...state, doubts: { ...doubts, [name]: typed } };
  }
  const value = state.doubts[name] ?? grouped(state[name]);
  return { name, label: TYPED[name].label, keys, value, set };
}

const MOST_BANKS = 400; // in a menu; a larger one can be typed as this turn's points

function fields(state) {
  const canBe = (left, opened) => columnOf({ left, opened }) !== undefined;
  const toRoll = menu(state, "toRoll", "Dice to roll", range(1, tables.dice));
  function setToRoll(picked) {
    const next = toRoll.set(picked);
    const opened = canBe(next.toRoll, state.opened) ? state.opened : "";
    return { ...next, opened, dice: state.dice.slice(0, next.toRoll) };
  }
  const shown = [
    typedField(state, "score", tables.penalty ? "text" : "numeric"), // a pad may have no minus
    typedField(state, "held", "numeric"),
    { ...toRoll, set: setToRoll },
  ];
  if (tables.addToTriples) {
    const sets = Object.keys(tables.keeps).filter((opened) => canBe(state.toRoll, opened));
    const text = (opened) => [...opened].join(" ") || "none";
    shown.push(menu(state, "opened", "Set to add to", sets.sort(), text));
  }
  if (tables.takeOver) {
    const most = mayTakeOver(state) ? Math.min(MOST_BANKS, tables.gains.length - 1) : 0;
    const banks = range(0, most).map((step) => step * tables.unit);
    const dice = most ? range(1, tables.dice) : [state.lastLeft];
    const text = (bank) => (bank ? grouped(bank) : "none");
    const offered = most ? state : { ...state, lastBank: 0 };
    shown.push(menu(offered, "lastBank", "Their bank", banks, text));
    shown.push(menu(offered, "lastLeft", "Dice they left", dice));
  }
  return shown;
}

function promptFor(state, choices) {
  if (!choices.length) return "Nothing scores.";
  if (choices.some((choice) => choice.value === null)) {
    return "This turn is past the page's tables, so these are not ranked.";
  }
  if (choices.some((choice) => choice.bank)) return "The best choice is on top. Tap yours.";
  const least = leastBank(state.score);
  if (choices.some((choice) => choice.total >= least)) return "Hot dice must be rolled again.";
  const rule = least > tables.minBank ? "your first bank" : "a bank";
  return `You must roll on, as ${rule} needs ${grouped(least)}.`;
}

function step(state) {
  const [doubt] = Object.keys(state.doubts);
  if (doubt) {
    const { label, allowed } = TYPED[doubt];
    return { isWarning: true, prompt: `“${label}” must be ${allowed}. Correct it.` };
  }
  const hint = mayTakeOver(state) ? whenToTakeOver() : "";
  if (hint && state.lastBank) {
    return { slots: 0, hint, choices: takeOver(state), prompt: "The better start is on top." };
  }
  const missing = state.toRoll - state.dice.length;
  if (missing === state.toRoll) {
    if (state.score >= tables.target && state.news) return { prompt: state.news };
    return { hint, prompt: `${state.news} Roll ${diceWords(missing)} and tap in what you get.` };
  }
  if (missing) return { prompt: moreDice(missing) };
  const choices = advise(state);
  const offers = choices.length ? choices.map((choice) => offer(state, choice)) : [zilch(state)];
  return { choices: offers, prompt: promptFor(state, choices) };
}

function view(state) {
  const shown = step(state);
  const actions = [
    { name: "zilch", label: "I zilched", next: shown.isWarning ? null : afterZilch(state) },
    { name: "restart", label: "New game", next: newTurn(0, 0, "A new game.") },
  ];
  return { actions, fields: fields(state), slots: state.toRoll, ...shown };
}

const keys = tables.faces.map((face) => ({ face, note: countsAs(face) ? "" : "wild" }));
runAdviser(newTurn(0, 0), keys, view);
