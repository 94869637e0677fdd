// The sheet reads well without this. It adds the keys, the bar, and marks that light up with their notes.
"use strict";

const bar = document.getElementById("bar");
const findings = Number(bar.dataset.findings);
const [previous, next] = ["prev", "next"].map((rel) => bar.querySelector(`[rel=${rel}]`));
/** The finding that the editor was at last, or 0 before the first and after the last. */
let place = 0;
/** The request for the next frame of `hold`. */
let holding;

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

const numberIn = (id) => Number(id?.match(/^finding-(\d+)$/)?.[1] ?? 0);
const noteOn = (number) => document.querySelector(`[data-anchor="finding-${number}"], li#finding-${number}`);

/** Makes Next, Previous and Tab go on from a finding. The summary comes before the first and after the last. */
function keepPlace(number) {
  place = number;
  if (findings === 0) return;
  const link = (to) => (to % (findings + 1) === 0 ? "#summary" : `#finding-${to % (findings + 1)}`);
  [previous.href, next.href] = [link(place + findings), link(place + 1)];
  bar.querySelector("output").value = `${place || "–"} of ${findings}`;
  noteOn(place)?.setAttribute("tabindex", -1);
  noteOn(place)?.focus({ preventScroll: true });
}

/** Follows the address. One that names no finding leaves the editor's place as it was. */
function arrive() {
  const number = numberIn(location.hash.slice(1));
  select(noteOn(number));
  if (noteOn(number)) keepPlace(number);
}

/** Keeps a target in view until any scroll that was under way has died down, since that would carry the page off again. */
function hold(target) {
  const start = performance.now();
  let [rest, stillFrames] = [NaN, 0];
  const frame = () => {
    if (scrollY !== rest) {
      target.scrollIntoView();
      [rest, stillFrames] = [scrollY, 0];
    }
    if (++stillFrames < 10 && performance.now() < start + 2000) holding = requestAnimationFrame(frame);
  };
  release();
  frame();
}

const release = () => cancelAnimationFrame(holding);

/** A browser reports a change of address late, and not at all if the link leads to the present one. */
function follow(link) {
  const { hash, rel } = link;
  if (rel && hash === "#summary") keepPlace(0);
  location.hash = hash;
  arrive();
  hold(document.getElementById(hash.slice(1)));
}

/** A tap on a finding makes it the editor's place. A tap on anything else does not. */
function tap(mark) {
  select(mark);
  const numbers = together(mark).map((it) => numberIn(it.dataset.anchor)).filter(Boolean);
  if (numbers.length > 0) keepPlace(numbers.includes(place) ? place : Math.min(...numbers));
}

const markAt = (event) => event.target.closest("article [data-stretch], article [data-stretches]");
const isModified = (event) => event.ctrlKey || event.metaKey || event.altKey;

addEventListener("hashchange", arrive);
document.addEventListener("pointerdown", release);
document.addEventListener("mouseover", (event) => light("hovered", together(markAt(event))));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && !isModified(event) && !event.shiftKey) {
    event.preventDefault();
    follow(link);
  } else if (!link && !bar.contains(event.target)) {
    tap(markAt(event));
  }
});
document.addEventListener("keydown", (event) => {
  release();
  const link = { n: next, j: next, p: previous, k: previous }[event.key.toLowerCase()];
  if (link && !isModified(event)) follow(link);
});
bar.hidden = false;
keepPlace(0);
arrive();
