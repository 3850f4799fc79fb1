// What is wrong with the page as it now shows: a list of faults, each starting with its kind.
async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const start = (element) => element.textContent.trim().slice(0, 40);

  if (document.documentElement.scrollWidth > innerWidth) faults.push("overflow");
  for (const image of document.images) {
    if (!image.naturalWidth || !image.alt) faults.push(`image ${image.alt}`);
  }
  for (const unset of all(".math code")) faults.push(`formula ${start(unset)}`);

  const prose = document.body.cloneNode(true);
  prose.querySelectorAll("pre, code, script, style").forEach((element) => element.remove());
  for (const raw of prose.textContent.match(/\\[a-z(\[]+|\$|\*\*|\| :?--/g) ?? []) {
    faults.push(`markup ${raw}`);
  }

  // A word of a setting lies on one line.
  for (const cell of all(".settings tbody :is(th, td)")) {
    const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode();
    for (const word of text?.data.matchAll(/\w+/g) ?? []) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`break ${word[0]}`);
    }
  }

  // A table, equation or figure says that it scrolls exactly when it does.
  for (const box of new Set(all("table, .math.block img, figure img").map((e) => e.parentElement))) {
    if (!box.checkVisibility()) continue;
    const hidden = box.scrollWidth - box.clientWidth;
    const says = parseFloat(getComputedStyle(box, "::before").height) > 10;
    if (says ? hidden < 1 : hidden > 1) faults.push(`cue ${start(box)}`);
  }

  // The contrast ratio of WCAG 2, which asks for 4.5.
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  function luminance(colour) {
    const [r, g, b] = colour.map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }
  function behind(element) {
    const [r, g, b, opacity = 1] = channels(getComputedStyle(element).backgroundColor);
    if (opacity === 1) return [r, g, b];
    const below = behind(element.parentElement);
    return [r, g, b].map((value, at) => opacity * value + (1 - opacity) * below[at]);
  }
  for (const element of all("p, a, td, th, summary, pre span[class]")) {
    const ink = channels(getComputedStyle(element).color);
    const ratio = luminance(ink) / luminance(behind(element));
    if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`contrast ${start(element)}`);
  }
  return faults;
}
