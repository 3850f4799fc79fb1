// Zilch: which dice to keep, and whether to bank.
//
// `tables.keeps` gives the points of every set of dice that may be kept, with 0 for a wild.
// `tables.gains[total / unit][dice - 1]` is what rolling gains over a turn's total, in parts of
// a unit; `tables.gainsUnopened` is the same for a player who has yet to make the opening.
"use strict";

const countsAs = (face) => (tables.wild.includes(face) ? 0 : face);
const leastBank = (score) => (score <= 0 ? tables.opening : tables.minBank);

/** Every legal keep, each {faces, points, left}: most points first, then most dice to roll. */
function keeps(roll) {
  const counted = rising(roll.map(countsAs));
  const wilds = rising(roll.filter((face) => !countsAs(face)));
  const found = [];
  for (const [key, points] of Object.entries(tables.keeps)) {
    const kept = [...key].map(Number);
    if (among(kept, counted)) {
      const faces = rising(kept.map((face, at) => face || wilds[at])); // wilds sort first
      found.push({ faces, points, left: roll.length - kept.length || tables.dice });
    }
  }
  const lowest = (a, b) => a.faces.join("").localeCompare(b.faces.join(""));
  return found.sort((a, b) => b.points - a.points || b.left - a.left || lowest(a, b));
}

/** The mean points that the turn ends with after rolling on; null past the end of the table. */
function rollValue(left, total, score) {
  const step = total / tables.unit;
  const unopened = score <= 0 && tables.gainsUnopened[step];
  const gains = unopened || tables.gains[step];
  return gains ? ((step * tables.parts + gains[left - 1]) * tables.unit) / tables.parts : null;
}

/** The best way to bank and the best way to roll each number of dice; the best of them first. */
function advise({ dice, held, score }) {
  const banks = [];
  const rolls = [];
  for (const keep of keeps(dice)) {
    const total = held + keep.points;
    const mustRoll = tables.forcedHotDice && keep.left === tables.dice;
    if (!mustRoll && total >= leastBank(score)) {
      const reaches = score + total >= tables.target;
      const wins = reaches && !tables.finalRound;
      banks.push({ ...keep, total, bank: true, value: total, reaches, wins });
    }
    const value = rollValue(keep.left, total, score);
    rolls.push({ ...keep, total, bank: false, value, reaches: false, wins: false });
  }
  // The sort is stable, so ties go to banking, and then to more points.
  const ranked = [...banks, ...rolls];
  if (rolls.every((choice) => choice.value !== null)) {
    ranked.sort((a, b) => b.wins - a.wins || b.value - a.value);
  }
  const diceNext = (choice) => (choice.bank ? 0 : choice.left);
  return ranked.filter((choice) => choice === ranked.find((c) => diceNext(c) === diceNext(choice)));
}

function newTurn(score, news = "") {
  return { score, held: 0, toRoll: tables.dice, dice: [], news };
}

function offer(state, choice) {
  const { faces, left, total, value } = choice;
  const kept = `Keep ${faces.join(" ")}`;
  const digits = { minimumFractionDigits: tables.decimals, maximumFractionDigits: tables.decimals };
  if (!choice.bank) {
    const hot = faces.length === state.dice.length;
    return {
      what: `${kept}, roll ${count(left, "die", "dice")}`,
      detail: `${hot ? "hot dice, " : ""}with ${grouped(total)} at stake`,
      worth: value === null ? "?" : grouped(value, digits),
      unit: "on average",
      next: { ...newTurn(state.score, hot ? "Hot dice!" : ""), held: total, toRoll: left },
    };
  }
  const score = state.score + total;
  let [detail, news] = [`for a score of ${grouped(score)}`, `You banked ${grouped(total)}.`];
  if (choice.wins) {
    [detail, news] = ["wins the game", `You win, with ${grouped(score)}.`];
  } else if (choice.reaches) {
    detail = "reaches the target; the final round decides";
    news += " That reaches the target, but the final round decides who wins.";
  }
  const next = newTurn(score, news);
  return { what: `${kept}, bank`, detail, worth: grouped(total), unit: "for certain", next };
}

function zilch(state) {
  const lost = state.held ? `loses the turn's ${grouped(state.held)}` : "scores nothing";
  const news = tables.penalty ? "If that brought a penalty, take it off your score." : "";
  return { what: "Zilch: end the turn", detail: lost, next: newTurn(state.score, news) };
}

/** A whole number as people type it, such as 1500, 1,500 or −500; NaN if it is not one. */
function readPoints(typed) {
  const text = typed.trim().replace("−", "-") || "0";
  const isWhole = /^-?(\d{1,9}|\d{1,3}([,.'’\s]\d{3}){1,2})$/.test(text);
  return isWhole ? Number(text.replace(/[^\d-]/g, "")) : NaN;
}

function fields(state) {
  const points = (name, label, keys, isAllowed, allowed) => ({
    name,
    label,
    keys,
    value: grouped(state[name]),
    set(typed) {
      const value = readPoints(typed);
      if (isAllowed(value)) return { ...state, [name]: value, news: "", slip: "" };
      return { ...state, slip: `${label} must be ${allowed}, so it was not changed.` };
    },
  });
  const isTotal = (value) => value >= 0 && value % tables.unit === 0;
  const keysForScore = tables.penalty ? "text" : "numeric"; // a number pad may have no minus
  const toRoll = {
    name: "toRoll",
    label: "Dice to roll",
    value: state.toRoll,
    options: range(1, tables.dice).map((dice) => [dice, String(dice)]),
    set: (dice) => ({ ...state, toRoll: dice, dice: state.dice.slice(0, dice), slip: "" }),
  };
  return [
    points("score", "Your score", keysForScore, Number.isInteger, "a whole number"),
    points("held", "This turn", "numeric", isTotal, `0 or a multiple of ${tables.unit}`),
    toRoll,
  ];
}

function promptFor(state, choices) {
  if (!choices.length) return "Nothing scores.";
  if (choices.some((choice) => choice.value === null)) {
    return "This turn has run past the end of the page's tables, so these are not ranked.";
  }
  if (choices.some((choice) => choice.bank)) return "The best choice is on top. Tap yours.";
  const least = leastBank(state.score);
  if (choices.some((choice) => choice.total >= least)) return "Hot dice must be rolled again.";
  const rule = least > tables.minBank ? "your first bank" : "a bank";
  return `You must roll on, as ${rule} needs ${grouped(least)}. The best choice is on top.`;
}

function view(state) {
  const isOver = state.score >= tables.target;
  const shown = {
    fields: fields(state),
    slots: state.toRoll,
    choices: [],
    restart: isOver ? ["New game", newTurn(0)] : ["New turn", newTurn(state.score)],
  };
  const missing = state.toRoll - state.dice.length;
  if (missing === state.toRoll) {
    const ask = `Roll ${count(missing, "die", "dice")} and tap in what you get.`;
    return { ...shown, prompt: isOver && state.news ? state.news : `${state.news} ${ask}` };
  }
  if (missing) {
    return { ...shown, prompt: `Tap in ${count(missing, "more die", "more dice")}.` };
  }
  const choices = advise(state);
  const offers = choices.length ? choices.map((choice) => offer(state, choice)) : [zilch(state)];
  return { ...shown, choices: offers, prompt: promptFor(state, choices) };
}

const keys = tables.faces.map((face) => ({ face, note: countsAs(face) ? "" : "wild" }));
runAdviser(newTurn(0), keys, view);
