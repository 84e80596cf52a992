// Which part of the graph is lit: a hovered word's neighbourhood, the legend's choice, or the scrubber's period.
import { change, onShown, shown } from "../shared/address.mjs";
import { actionButton, actions, element, find, findAll } from "../shared/dom.mjs";

/** A field of the nodes' data, and the values to keep. @type {Record<string, unknown> | null} */
let filter = null;

export function clearFilter() {
  filter = null;
}

/** @param {(data: any) => unknown} keeps */
function among(keeps) {
  const nodes = window.cy.nodes().filter((/** @type {any} */ node) => keeps(node.data()));
  return nodes.union(nodes.edgesWith(nodes));
}

function filtered() {
  const step = Number(shown.get("step"));
  if (step) return among(({ periods }) => periods & (1 << (step - 1)));
  if (!filter) return null;
  const [[field, value]] = Object.entries(filter);
  return among((data) => data.role === "target" || [value].flat().includes(data[field]));
}

/** @param {any} [hovered] A node. Side by side, its word has one in each period. */
export function focus(hovered) {
  const { cy } = window;
  const twins =
    hovered?.data("role") === "neighbour" ? among(({ word }) => word === hovered.data("word")).nodes() : hovered;
  const raised = twins?.closedNeighborhood();
  const kept = raised ?? filtered();
  cy.batch(() => {
    cy.elements(".faded, .raised").removeClass("faded raised");
    if (kept) cy.elements().difference(kept).addClass("faded");
    raised?.edges().addClass("raised");
  });
  markButtons();
}

function markButtons() {
  for (const button of findAll('[data-action="filter"]')) {
    button.ariaPressed = `${JSON.stringify(JSON.parse(button.dataset.argument ?? "")) === JSON.stringify(filter)}`;
  }
}

/** @param {{ name: string, colour: string, size: number }[]} communities */
export function showLegend(communities) {
  const buttons = communities.map(({ name, colour, size }) => {
    const content = [element("bdi", {}, name), element("small", {}, `${size}`)];
    const button = actionButton("filter", { colour }, { title: "Show only this community" }, ...content);
    button.style.setProperty("--swatch", colour);
    return button;
  });
  find("#legend").replaceChildren(...buttons);
  markButtons();
}

export function startFilters() {
  actions.filter = (wanted) => {
    filter = JSON.stringify(wanted) === JSON.stringify(filter) ? null : wanted;
    if (shown.has("step")) change({ step: null }, false);
    focus();
  };
  let step = "";
  onShown.push(() => {
    if (step === (shown.get("step") ?? "")) return;
    step = shown.get("step") ?? "";
    if (step) clearFilter();
    focus();
  });
}
