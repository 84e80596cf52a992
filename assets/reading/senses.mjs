// The sense workbench: choosing lines, tagging them by mouse or by key, editing senses, and undoing any of that.
import { onRedraw, shown } from "../shared/address.mjs";
import { request } from "../shared/asking.mjs";
import { openDialog, say } from "../shared/dialogs.mjs";
import { actions, element, findAll, on, once, pickFiles } from "../shared/dom.mjs";
import { panels } from "../shared/panel.mjs";

/** @typedef {{ onChange: (() => unknown)[], tellOtherTabs: () => void, storeScheme: (word: string, scheme: unknown) => Promise<unknown> }} Keeping */

/** @type {Keeping} */
let keeping;
/** What takes back each change made on this page, with the view that it was made in. @type {{ query: string, undoing: object }[]} */
const undoings = [];
/** A key that is pressed before the next line shows must not tag the last one again. */
let isBusy = false;

const panel = () => panels[shown.get("tab") ?? ""];
const lines = () => findAll("#reading .open [data-use]");
const current = () => lines().find((line) => line.classList.contains("current")) ?? lines()[0];
const ticks = () => findAll("#reading .open .tick");

function outdate() {
  for (const each of Object.values(panels)) if (/senses|lines/.test(each.name)) each.outdate();
}

/** @param {object} change */
async function edit(change, query = `${shown}`) {
  const { data } = await request("edit-senses", { query, ...change }).catch((error) => {
    outdate();
    throw error;
  });
  if (data.scheme) await keeping.storeScheme(data.word, data.scheme);
  if (data.undoing) undoings.push({ query, undoing: data.undoing });
  keeping.tellOtherTabs();
  // Every view of a sense follows it.
  if (shown.getAll("word").some((word) => word.includes("@"))) {
    for (const each of Object.values(panels)) each.outdate();
    for (const redraw of onRedraw) redraw(null);
  }
  for (const each of Object.values(panels)) if (/senses|lines/.test(each.name) && each !== panel()) each.outdate();
  await panel()?.ask();
}

/** @param {() => Promise<unknown>} work */
async function alone(work) {
  if (isBusy) return;
  isBusy = true;
  try {
    await work();
    await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  } finally {
    isBusy = false;
  }
}

/** @param {{ sense: string, blind: boolean }} tag */
const tagUses = (tag) =>
  alone(async () => {
    const ticked = lines().filter((line) => line.querySelector('[aria-checked="true"]'));
    const uses = (ticked.length ? ticked : [current()]).filter(Boolean).map((line) => line.dataset.use);
    if (!uses.length) return;
    await edit({ kind: "tag", uses, ...tag });
    for (const tick of ticks()) tick.ariaChecked = "false";
    mark(undefined);
  });

const undo = () =>
  alone(async () => {
    const last = undoings.at(-1);
    if (!last) return say("There is nothing to undo on this page.");
    await edit({ kind: "undo", undoing: last.undoing }, last.query);
    undoings.pop();
    say("Undone.");
  });

/** @param {HTMLElement | undefined} line */
function mark(line) {
  for (const each of lines()) each.classList.toggle("current", each === line);
  line?.scrollIntoView({ block: "nearest" });
}

/** @param {Element | null | undefined} tick */
const toggle = (tick) => tick?.setAttribute("aria-checked", `${tick.ariaChecked !== "true"}`);

/** @param {KeyboardEvent} event */
function pressed(event) {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  const isTyping = target instanceof Element && target.closest("input, select, textarea, dialog");
  if (isTyping || altKey || !shown.get("tab")?.startsWith("senses")) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const [button] = findAll(`#reading .open [aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (ctrlKey || metaKey) {
    if (key === "z") undo();
    return;
  }
  if (button && !repeat) button.click();
  else if (step && ticks().length) mark(lines()[lines().indexOf(current()) + step] ?? current());
  else if (key === "x") toggle(current()?.querySelector(".tick"));
  else return;
  event.preventDefault();
}

/** @param {{ key?: string, name?: string, label?: string, definition?: string, others?: string[][] }} card */
function editSense({ key = "", name = "", label = "", definition = "", others = [] }) {
  const box = element("input", { value: name, placeholder: label, required: !key });
  const meaning = element("input", { value: definition });
  const choices = others.map(([other, value]) => element("option", { value }, `Merge it with ${other}`));
  const menu = element(
    "select",
    {},
    new Option("Keep it as it is", ""),
    new Option("Split it in two", "split"),
    ...choices,
  );
  const fields = [
    element("label", {}, "Name", box),
    element("label", {}, "Definition", meaning),
    element("label", { hidden: !key }, "Its uses", menu),
  ];
  const described = { kind: "describe", sense: key, was: name };
  openDialog(key ? "Edit this sense" : "Add a sense", fields, "Save", async () => {
    const isSplit = menu.value === "split";
    if (isSplit) await edit({ kind: "split", sense: key });
    if (isSplit && box.value === name && meaning.value === definition) return;
    await edit({ ...described, name: box.value, definition: meaning.value, into: isSplit ? "" : menu.value });
  });
}

/** @param {File} file */
function loadTags(file) {
  const box = element("input", {});
  const help = "Leave this empty if they are your own, or if the file is a blank sheet.";
  const fields = [element("label", {}, "Whose tags are these?", box), element("p", { className: "help" }, help)];
  openDialog(file.name, fields, "Load", async () => {
    const reader = new FileReader();
    await new Promise((onloadend) => Object.assign(reader, { onloadend }).readAsDataURL(file));
    await edit({ kind: "load", file: [file.name, reader.result ?? ""], name: box.value });
  });
}

/** @param {Keeping} given */
export function startSenses(given) {
  keeping = given;
  keeping.onChange.push(outdate);
  document.addEventListener("keydown", pressed);
  on("click", ".uses > li", (line, { target }) => {
    if (target instanceof Element && target.closest(".tick")) toggle(target);
    mark(line);
  });
  actions.tagUses = once(tagUses);
  actions.undoSenses = undo;
  actions.editSense = once(editSense);
  actions.loadTags = () => pickFiles({ multiple: false }, ([file]) => file && loadTags(file));
  actions.tickAll = () => {
    const isAll = ticks().every((tick) => tick.ariaChecked === "true");
    for (const tick of ticks()) tick.ariaChecked = `${!isAll}`;
  };
}
