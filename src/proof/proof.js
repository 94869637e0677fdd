// The sheet reads well without this. It adds the keys, the bar, and marks that light up with their notes.
"use strict";

const bar = document.getElementById("bar");
const findings = Number(bar.dataset.findings);
const [previous, next] = ["prev", "next"].map((rel) => bar.querySelector(`[rel=${rel}]`));

/** The notes and the pieces of marked text that belong with a note or a piece. */
function together(element) {
  const article = element?.closest("article");
  if (!article) return element ? [element] : [];
  const find = (selector) => [...article.querySelectorAll(selector)];
  const { stretch } = element.dataset;
  const notes = stretch ? find(`[data-stretches~="${stretch}"]`) : [element];
  const stretches = (stretch ?? element.dataset.stretches).split(" ");
  return [...notes, ...stretches.flatMap((number) => find(`[data-stretch="${number}"]`))];
}

/** Gives a class to these elements and to no others. */
function light(name, elements) {
  document.querySelectorAll(`.${name}`).forEach((element) => element.classList.remove(name));
  elements.forEach((element) => element.classList.add(name));
}

/** Lights a mark and its notes, and repeats the notes in the bar, since they may be out of sight. */
function select(element) {
  const elements = together(element);
  const copies = elements.filter((it) => it.localName === "li").map((note) => note.cloneNode(true));
  copies.forEach((copy) => copy.removeAttribute("id"));
  bar.querySelector("ul").replaceChildren(...copies);
  light("selected", elements);
}

/** Follows the address to a finding. The summary comes before the first and after the last. */
function arrive() {
  const number = Number(location.hash.match(/^#finding-(\d+)$/)?.[1] ?? 0);
  const id = `finding-${number}`;
  select(document.querySelector(`[data-anchor="${id}"], li#${id}`));
  if (findings === 0) return;
  const link = (to) => (to % (findings + 1) === 0 ? "#summary" : `#finding-${to % (findings + 1)}`);
  [previous.href, next.href] = [link(number + findings), link(number + 1)];
  bar.querySelector("output").value = `${number || "–"} of ${findings}`;
}

const markAt = (event) => event.target.closest("article [data-stretch], article [data-stretches]");

addEventListener("hashchange", arrive);
document.addEventListener("mouseover", (event) => light("hovered", together(markAt(event))));
document.addEventListener("click", (event) => event.target.closest("a, #bar") || select(markAt(event)));
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const link = { n: next, j: next, p: previous, k: previous }[event.key.toLowerCase()];
  link?.click();
  // A key may be pressed again before the browser reports the change of address.
  if (link) arrive();
});
bar.hidden = false;
arrive();
