// Ranks SECTIONS (from search-index.js) as you type. Every word must begin a word of the section.
const WORD = /\d{1,3}(,\d{3})+(?!\d)(\.\d+)?|\d+(\.\d+)?|\p{L}[\p{L}\p{N}]*/gu;
const box = document.querySelector("input[name=q]");

// Lower case without accents, letter for letter, so that a place in it is a place in the text.
function folded(text) {
  return text.replace(/[A-Z\u00c0-\u024f]/g, (letter) => letter.normalize("NFD")[0].toLowerCase());
}

// A word finds its other forms: "banking" finds "banks", and "reroll" finds "re-roll".
// A number is found whole: "1050" finds "1,050" and not "10500", and "21.9" finds "21.94".
function stem(word) {
  if (/^\d/.test(word)) {
    const [whole, decimals] = word.replaceAll(",", "").split(".");
    const rest = decimals ? `\\.${decimals}\\d*` : "(?!,?\\d{3}|\\d)";
    return `(?<!\\d\\.|\\d,(?=\\d{3}))${[...whole].join(",?")}${rest}`;
  }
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

// The paragraph or row that holds the words, from its start if they are near it.
function snippet(text, phrase, anyWord) {
  const lines = text.split("\n");
  const holding = (pattern) => lines.find((each) => hits(pattern, each).length);
  const line = holding(phrase) ?? holding(anyWord) ?? lines[0];
  const at = (hits(phrase, line)[0] ?? hits(anyWord, line)[0])?.index ?? 0;
  const start = at > 160 ? line.lastIndexOf(" ", at - 80) + 1 : 0;
  const end = line.indexOf(" ", Math.max(start + 200, at + 40));
  const shown = (start ? "… " : "") + (end < 0 ? line.slice(start) : `${line.slice(start, end)} …`);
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

function search() {
  const typed = folded(box.value).replace(/\bre-/g, "re").match(WORD) ?? [];
  const stems = typed.map(stem);
  const words = stems.map(finder);
  const phrase = finder(stems.join("\\p{L}*[^\\p{L}\\p{N}]{1,2}"));
  const anyWord = finder(stems.join("|"));
  const found = (typed.length ? SECTIONS : [])
    .map((section) => ({ section, points: score(section, words, phrase) }))
    .filter(({ points }) => points > 0)
    .sort((one, other) => other.points - one.points);
  const items = found.map(({ section }) => result(section, phrase, anyWord));
  document.getElementById("results").replaceChildren(...items);
  const said = found.length ? `${found.length} found.` : "Nothing found. Try fewer words.";
  document.getElementById("count").textContent = typed.length ? said : "";
}

box.value = new URLSearchParams(location.search).get("q") ?? box.value;
box.addEventListener("input", () => {
  history.replaceState(null, "", `?q=${encodeURIComponent(box.value)}`); // so that Back returns here
  search();
});
search();
