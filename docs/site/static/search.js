// Ranks SECTIONS (from search-index.js) as you type. Every word must begin a word of the section.
const MOST = 20;
const SNIPPET = 200;
const box = document.querySelector("input[name=q]");

// Lower case without accents, letter for letter, so that a place in it is a place in the text.
function folded(text) {
  return text.replace(/[A-Z\u00c0-\u024f]/g, (letter) => letter.normalize("NFD")[0].toLowerCase());
}

// A word finds its other forms: "banking" finds "banks", and "reroll" finds "re-roll".
function stem(word) {
  const root = word.replace(/(?<=\p{L}{4})(ing|ed|ies|es|y)$|(?<=\p{L}{2}[^s])s$/u, "");
  return root.replace(/^re(?=...)/, "re-?");
}

function finder(pattern) {
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${pattern})\\p{L}*`, "gu");
}

function hits(pattern, text) {
  return [...folded(text).matchAll(pattern)];
}

// A heading counts for more than a title, and that for more than a term or a few mentions.
function weight(pattern, section) {
  const inTitle = hits(pattern, section.page).length ? (section.heading ? 1 : 6) : 0;
  const inHeading = hits(pattern, section.heading).length ? 8 : 0;
  const isTerm = hits(pattern, section.terms).length ? 4 : 0;
  return inHeading + inTitle + isTerm + Math.min(4, hits(pattern, section.text).length);
}

function score(section, words, phrase) {
  const weights = words.map((word) => weight(word, section));
  if (weights.includes(0)) return 0;
  const mean = weights.reduce((sum, one) => sum + one) / words.length;
  return mean + 10 * weight(phrase, section);
}

function snippet(text, phrase, anyWord) {
  const [first] = [...hits(phrase, text), ...hits(anyWord, text)];
  const start = first?.index > 70 ? text.lastIndexOf(" ", first.index - 70) + 1 : 0;
  const end = text.indexOf(" ", start + SNIPPET);
  const shown = (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  const paragraph = document.createElement("p");
  let done = 0;
  for (const hit of hits(anyWord, shown)) {
    const mark = document.createElement("mark");
    mark.textContent = shown.slice(hit.index, hit.index + hit[0].length);
    paragraph.append(shown.slice(done, hit.index), mark);
    done = hit.index + hit[0].length;
  }
  paragraph.append(shown.slice(done));
  return paragraph;
}

function result(section, phrase, anyWord) {
  const item = document.createElement("li");
  const link = document.createElement("a");
  link.href = section.address;
  link.textContent = section.heading ? `${section.page} › ${section.heading}` : section.page;
  item.append(link, snippet(section.text, phrase, anyWord));
  return item;
}

function isBestOfItsPage({ section }, place, ranked) {
  return ranked.findIndex((other) => other.section.page === section.page) === place;
}

function search() {
  const typed = folded(box.value).replace(/\bre-/g, "re").match(/[\p{L}\p{N}]+/gu) ?? [];
  const stems = typed.map(stem);
  const words = stems.map(finder);
  const phrase = finder(stems.join("\\p{L}*[^\\p{L}\\p{N}]{1,2}"));
  const anyWord = finder(stems.join("|"));
  const found = (typed.length ? SECTIONS : [])
    .map((section) => ({ section, points: score(section, words, phrase) }))
    .filter(({ points }) => points > 0)
    .sort((one, other) => other.points - one.points)
    .filter(isBestOfItsPage);
  const items = found.slice(0, MOST).map(({ section }) => result(section, phrase, anyWord));
  document.getElementById("results").replaceChildren(...items);
  const count = found.length > MOST ? `The best ${MOST} of ${found.length}` : found.length;
  const said = found.length ? `${count} found.` : "Nothing found. Try fewer words.";
  document.getElementById("count").textContent = typed.length ? said : "";
}

box.value = new URLSearchParams(location.search).get("q") ?? box.value;
box.addEventListener("input", () => {
  history.replaceState(null, "", `?q=${encodeURIComponent(box.value)}`); // so that Back returns here
  search();
});
search();
