// Correcting documents and adding to them. The corpus is then another, so the page is loaded again.
import { request } from "../shared/asking.mjs";
import { openDialog, say } from "../shared/dialogs.mjs";
import { actions, element, find, once, randomId } from "../shared/dom.mjs";
import { tabMemory } from "../shared/page.mjs";
import { panels } from "../shared/panel.mjs";
import { pickFor, takers } from "./uploads.mjs";

const outcome = tabMemory("revised", "");

/** @param {Record<string, unknown>} change */
async function revise(change) {
  const question = { ...change, ticket: randomId() };
  let reply = await request("revise", question);
  if (reply.pending) panels.activity.ask();
  while (reply.pending) reply = await request("revise", question);
  outcome.set(reply.data);
  if (change.key) location.assign(`/corpus/${change.key}/?tab=documents`);
  else location.reload();
}

/** @param {string} text @param {HTMLElement} control */
const labelled = (text, control) => element("label", {}, text, control);

/** @param {{ row: number, name: string, values: Record<string, string>, isLeftOut: boolean }} shown */
function editDocument({ row, name, values, isLeftOut }) {
  const boxes = Object.entries(values).map(([field, value]) => element("input", { name: field, value }));
  const [field, value] = [element("input", {}), element("input", {})];
  const leftOut = element("input", { type: "checkbox", checked: isLeftOut });
  const controls = [
    ...boxes.map((box) => labelled(box.name, box)),
    element("div", { className: "pair" }, labelled("A new field", field), labelled("Its value", value)),
    element("label", { className: "ticked" }, leftOut, "Leave it out. It can be put back."),
  ];
  openDialog(name, controls, "Save", () => {
    const typed = boxes.filter((box) => box.value !== values[box.name]).map((box) => [box.name, box.value]);
    if (field.value || value.value) typed.push([field.value, value.value]);
    return revise({ row, name, values: { ...Object.fromEntries(typed), left_out: leftOut.checked ? "yes" : "no" } });
  });
}

/** @param {string} example */
function nameFields(example) {
  const box = element("input", { required: true, placeholder: "country_session_year" });
  const help = "Put a field's name in place of each part, or * for a part to pass over. Folders may come first.";
  const controls = [labelled(`The shape of ${example}`, box), element("p", { className: "help" }, help)];
  openDialog("Make fields from names", controls, "Make them", () => revise({ name_fields: box.value }));
}

export function startDocuments() {
  if (outcome.get()) say(outcome.get());
  outcome.set("");
  takers.here = takers.card = (draft, zone) => revise({ draft, key: zone.dataset.key });
  actions.editDocument = once(editDocument);
  actions.nameFields = once(nameFields);
  actions.pickAddition = () => pickFor(find(".documents"), {});
  actions.pickTable = () =>
    pickFor(find(".documents"), { multiple: false }, (draft) => revise({ draft, is_table: true }));
}
