// The drawn graph: where its nodes were, the camera, and what a click does.
import { change, exactly, onShown, shown, view } from "../shared/address.mjs";
import { actions, find, on } from "../shared/dom.mjs";
import { setProps } from "../shared/page.mjs";
import { isDark } from "../shared/theme.mjs";
import { clearFilter, focus } from "./filters.mjs";

const MARGIN = 14;
const LARGEST_ZOOM = 1.25;

/** @typedef {{ x: number, y: number, side: string, shown: boolean, colour?: string }} Seen */
/** Every node drawn since the word changed, so that it can come back to its place. @type {Map<string, Seen>} */
let seen = new Map();

export const frame = () => [window.cy.width() - 2 * MARGIN, window.cy.height() - 2 * MARGIN];

/** @param {import("../shared/address.mjs").Forget} forget */
export function memory(forget) {
  if (forget === "all") return {};
  return Object.fromEntries([...seen].map(([id, node]) => [id, forget ? { ...node, colour: undefined } : node]));
}

/** @param {any[]} elements @param {boolean} isFresh */
export function showElements(elements, isFresh) {
  if (isFresh) seen = new Map();
  const stayed = new Set([...seen].filter(([, node]) => node.shown).map(([id]) => id));
  for (const node of seen.values()) node.shown = false;
  for (const element of elements.filter((each) => each.position)) {
    const { id, side, colour } = element.data;
    const before = seen.get(id);
    const kept = [before?.side, side].sort().join() === "earlier,later" ? undefined : before;
    // A node may have been dragged while the reply was on its way.
    if (kept && stayed.has(id)) element.position = { x: kept.x, y: kept.y };
    seen.set(id, { ...element.position, colour, side: kept?.side ?? side, shown: true });
  }
  if (isFresh) {
    clearFilter();
    // The component compares with the positions it was last sent, so it would miss a drag to undo.
    window.cy.nodes().positions((/** @type {any} */ node) => {
      const place = seen.get(node.id());
      return place && { x: place.x, y: place.y };
    });
    fit(elements);
  }
  setProps("graph", { elements });
  requestAnimationFrame(() => {
    focus();
    markChosen();
  });
}

/** Keeps the picture clear of the notes that lie over its top. @param {any[]} elements */
export function fit(elements) {
  const { cy } = window;
  const nodes = elements.filter((each) => each.position);
  if (!nodes.length) return;
  cy.resize();
  const top = find("#notes").offsetHeight;
  /** @param {string} axis @param {string} size @param {number} sign */
  const edge = (axis, size, sign) => sign * Math.max(...nodes.map((n) => sign * n.position[axis] + n.data[size] / 2));
  const [left, right, upper, lower] = [edge("x", "w", -1), edge("x", "w", 1), edge("y", "h", -1), edge("y", "h", 1)];
  const [width, height] = frame();
  const zoom = Math.max(cy.minZoom(), Math.min(LARGEST_ZOOM, width / (right - left), (height - top) / (lower - upper)));
  const pan = { x: (cy.width() - zoom * (left + right)) / 2, y: (cy.height() + top - zoom * (upper + lower)) / 2 };
  cy.viewport({ zoom, pan });
}

export function countOutOfSight() {
  const { x1, x2, y1, y2 } = window.cy.extent();
  const count = [...seen.values()].filter(({ x, y, shown }) => shown && (x < x1 || x > x2 || y < y1 || y > y2)).length;
  find('[data-action="fit"]').dataset.more = count ? ` (${count} out of sight)` : "";
}

function markChosen() {
  const words = shown.getAll("chosen");
  window.cy.elements(".chosen").removeClass("chosen");
  const nodes = window.cy.nodes().filter((/** @type {any} */ node) => words.includes(node.data("word")));
  (words.length > 1 ? nodes.edgesWith(nodes) : nodes).addClass("chosen");
}

/** Closing a link's sentences goes back to the drawer that they were opened from. */
const closeDrawer = () => change({ [shown.has("chosen") ? "chosen" : "drawer"]: null });

/** @param {any} target A node or an edge. */
function choose(target) {
  /** @type {any[]} */
  const ends = (target.isNode() ? target : target.connectedNodes()).toArray();
  ends.sort((first) => (first.data("role") === "target" ? -1 : 1));
  change({ chosen: ends.map((node) => node.data("word")) });
}

export function startCanvas() {
  const { cy } = window;
  /** @param {string} events @param {string | null} selector @param {(target: any) => unknown} handle */
  const onGraph = (events, selector, handle) =>
    cy.on(events, selector, (/** @type {any} */ event) => void handle(event.target));
  onGraph("mouseover", "node, edge", () => cy.container().style.setProperty("cursor", "pointer"));
  onGraph("mouseout", "node, edge", () => cy.container().style.removeProperty("cursor"));
  onGraph("mouseover", "node", focus);
  onGraph("mouseout", "node", () => focus());
  onGraph("drag", "node", (node) => Object.assign(seen.get(node.id()) ?? {}, node.position()));
  onGraph("tap", null, (target) => (target === cy ? closeDrawer() : choose(target)));
  onGraph("dbltap", "node", (node) => change({ word: exactly(node.data("word")) }));
  onGraph("add", "edge", (edge) => isDark() && edge.addClass("dark"));
  cy.on("viewport", countOutOfSight);
  cy.container().addEventListener("mouseleave", () => focus());
  new ResizeObserver(() => cy.resize()).observe(cy.container());

  actions.fit = () => fit(cy.nodes().jsons());
  actions.zoom = (by) =>
    cy.zoom({ level: cy.zoom() * by, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  // Only the window counts: the stage also changes with the legend, and that must leave the camera alone.
  let isUnfitted = false;
  const refit = () => {
    if (!isUnfitted || view !== "network") return;
    isUnfitted = false;
    fit(cy.nodes().jsons());
  };
  window.addEventListener("resize", () => {
    isUnfitted = true;
    refit();
  });
  onShown.push(refit, markChosen);
  on("keydown", "*", (target, { key }) => {
    if (key !== "Escape" || view !== "network" || target.closest("dialog, .search")) return;
    find(".export-menu").removeAttribute("open");
    actions.filter(null, target);
    closeDrawer();
  });
}
