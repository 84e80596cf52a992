// Choosing periods, groups and subcorpora. The server writes and reads their descriptions.
import { change } from "./address.mjs";
import { Channel, request } from "./asking.mjs";
import { openDialog } from "./dialogs.mjs";
import { actionButton, actions, element, find, once, randomId } from "./dom.mjs";

/** @typedef {{ group: string, years: (number | null)[] | null }} Choice */
/** @typedef {{ label: string, description: string, choice: Choice, holds: string }} Period */
/** @typedef {{ years: number[] | false, fields: string[], series: number[] }} Offered */
/** @typedef {{ notebook: (route: string, given: object) => Promise<any>, changed: () => unknown }} Keeping */

const HELP = "Type to search. For several values, all but some, or a range: country=FRA,DEU; author!=Jerome; 1990..";

/** Those that are compared now. @type {Period[]} */
export let periods = [];
/** @type {Keeping} */
let keeping;
let areOwn = false;
let subcorpus = "";

/**
 * @param {Period[]} compared
 * @param {boolean} wereChosen In place of a split.
 * @param {string[]} filters
 */
export function showPeriods(compared, wereChosen, filters) {
  [periods, areOwn, subcorpus] = [compared, wereChosen, filters.join(";")];
  document.body.classList.toggle("own-periods", areOwn);
  const link = (/** @type {string} */ key, /** @type {string} */ text) =>
    actionButton("change", { [key]: null }, { className: "link" }, text);
  const sides = periods.map(({ label, holds }) => element("li", {}, label, element("small", {}, holds)));
  find("#periods-shown").replaceChildren(
    ...(subcorpus ? [element("p", {}, `Within ${subcorpus}`), link("subcorpus", "Back to the whole corpus")] : []),
    ...(areOwn || subcorpus ? [element("ol", {}, ...sides)] : []),
    ...(areOwn ? [link("period", "Back to one split")] : []),
  );
}

/**
 * A box for a filter, which offers the corpus's own values as it is typed.
 * @param {string} label
 * @param {string} value
 * @param {string} placeholder
 * @param {string[][]} always Each a value and its text.
 */
function filterBox(label, value, placeholder, always = []) {
  const list = element("datalist", { id: randomId() });
  const box = element("input", { value, placeholder, autocomplete: "off", spellcheck: false });
  box.setAttribute("list", list.id);
  const offers = new Channel("filters", element("div", {}));
  offers.question = () => ({ typed: box.value });
  offers.show = ({ data }) =>
    list.replaceChildren(...[...always, ...data].map(([value, label]) => element("option", { value, label })));
  box.onfocus = box.oninput = () => offers.ask();
  return { box, field: element("label", {}, label, box, list) };
}

/** @param {string} title @param {string} side @param {Offered} offered @param {Choice} choice */
function periodForm(title, side, { years, fields }, choice) {
  const who = filterBox("Who", choice.group, "Everyone");
  who.field.hidden = !fields.length;
  const boxes = (years || []).map((year, end) =>
    element("input", { type: "number", value: `${choice.years?.[end] ?? ""}`, placeholder: `${year}` }),
  );
  const labels = boxes.map((box, end) => element("label", {}, end ? "to" : "From", box));
  return {
    fields: element("fieldset", { className: side }, element("legend", {}, title), ...labels, who.field),
    /** @returns {Choice} */
    read: () => ({
      group: who.box.value,
      years: boxes.some((box) => box.value) ? boxes.map((box) => (box.value ? box.valueAsNumber : null)) : null,
    }),
  };
}

/** @returns {Promise<Map<string, string>>} Each filter, by its name. */
async function namedSubcorpora() {
  /** @type {import("../notebook/store.mjs").Entry[]} */
  const entries = await keeping.notebook("entries", { kind: "subcorpus" }).catch(() => []);
  return new Map(entries.filter(({ deleted }) => !deleted).map(({ content }) => [content?.name, content?.within]));
}

/** @param {Offered} offered */
async function choosePeriods(offered) {
  if (!periods.length) return;
  const named = await namedSubcorpora();
  const forms = [
    periodForm("First", "earlier", offered, periods[0].choice),
    periodForm("Second", "later", offered, periods[periods.length - 1].choice),
  ];
  const lengths = offered.series.map((count) =>
    element("option", { value: `${count}`, selected: count === periods.length }, `${count} periods`),
  );
  const series = element("select", {}, element("option", { value: "0" }, "No series"), ...lengths);
  let isTouched = false;
  // What the reader touched last is what they mean.
  for (const { fields } of forms) {
    fields.oninput = () => {
      [series.value, isTouched] = ["0", true];
    };
  }
  const within = filterBox("In every view, keep to", subcorpus, "The whole corpus", [...named]);
  const name = element("input", { placeholder: "Optional" });
  const parts = [
    ...forms.map(({ fields }) => fields),
    element("label", { hidden: !lengths.length }, "Or, in place of these, a series of", series),
    element(
      "fieldset",
      { className: "subcorpus" },
      element("legend", {}, "Subcorpus"),
      within.field,
      element("label", {}, "Keep it as", name),
    ),
    element("p", { className: "help" }, offered.fields.length ? `Fields: ${offered.fields.join(", ")}. ${HELP}` : ""),
  ];
  openDialog("What to compare", parts, "Compare", async () => {
    const typed = within.box.value.trim();
    const filter = named.get(typed) ?? typed;
    // A new subcorpus is split in its own middle, unless the reader has chosen periods.
    const choices =
      isTouched || areOwn || (filter === subcorpus && !name.value) ? forms.map(({ read }) => read()) : null;
    const { data } = await request("periods", {
      choices,
      series: Number(series.value),
      subcorpus: filter,
      name: name.value,
    });
    if (data.entry) await keeping.notebook("add", data.entry).then(keeping.changed);
    change({ subcorpus: filter || null, period: data.periods });
  });
}

/** @param {Keeping} given */
export function startPeriods(given) {
  keeping = given;
  actions.choosePeriods = once(choosePeriods);
}
