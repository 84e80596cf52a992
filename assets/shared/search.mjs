// Typing in the search box, and moving through its completions.
import { change, onRedraw } from "./address.mjs";
import { findAll, on } from "./dom.mjs";
import { setProps } from "./page.mjs";
import { panels } from "./panel.mjs";

/** What is being typed, or null while the completions are closed. @type {string | null} */
let typed = null;

/** @param {string | null} text */
function complete(text) {
  typed = text;
  for (const option of findAll("#suggestions .active")) option.classList.remove("active");
  panels.suggestions.slot.hidden = text === null;
  panels.suggestions.refresh();
}

/** @param {string[]} words */
export function showWords(words) {
  if (typed === null) setProps("search", { value: words.join(", ") });
}

/** @param {number} step */
function move(step) {
  const options = findAll("#suggestions button");
  const now = options.findIndex((option) => option.classList.contains("active"));
  const next = now < 0 && step < 0 ? options.length - 1 : (now + step + options.length) % options.length;
  for (const [place, option] of options.entries()) option.classList.toggle("active", place === next);
}

export function startSearch() {
  panels.suggestions.extra = () => (typed === null ? null : { typed });
  complete(null);
  onRedraw.push((_, whole) => whole || complete(null));
  on("input", "#search", (box) => complete(box.value));
  on("focusin", "#search", (box) => box.select());
  on("keydown", "#search", (box, event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      move(event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key === "Enter") {
      const [active] = findAll("#suggestions .active");
      if (active) active.click();
      else if (box.value.trim()) change({ word: [box.value] });
    } else if (event.key === "Escape") {
      complete(null);
    }
  });
  for (const type of /** @type {const} */ (["pointerdown", "focusin"])) {
    on(type, "*", (target) => target.closest(".search-box") || complete(null));
  }
}
