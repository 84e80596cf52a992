// Choosing periods or groups. The server writes and reads their descriptions.
import { change } from "./address.mjs";
import { request } from "./asking.mjs";
import { openDialog } from "./dialogs.mjs";
import { actionButton, actions, element, find } from "./dom.mjs";

/** @typedef {{ group: string, years: (number | null)[] | null }} Choice */
/** @typedef {{ label: string, description: string, choice: Choice }} Period */
/** @typedef {{ years: number[] | false, groups: string[][], series: number[] }} Offered */

/** Those that are compared now. @type {Period[]} */
export let periods = [];

/** @param {Period[]} compared @param {boolean} areOwn Whether they were chosen, in place of a split. */
export function showPeriods(compared, areOwn) {
  periods = compared;
  document.body.classList.toggle("own-periods", areOwn);
  const list = element("ol", {}, ...periods.map(({ label }) => element("li", {}, label)));
  const back = actionButton("change", { period: null }, { className: "link" }, "Back to one split");
  find("#periods-shown").replaceChildren(...(areOwn ? [list, back] : []));
}

/** @param {string[][]} options Each a value and its text. @param {string} chosen */
const menuOf = (options, chosen) =>
  element(
    "select",
    {},
    ...options.map(([value, text]) => element("option", { value, selected: value === chosen }, text)),
  );

/** @param {string} title @param {string} side @param {Offered} offered @param {Choice} choice */
function periodForm(title, side, { years, groups }, choice) {
  const menu = menuOf([["", "Everyone"], ...groups], choice.group);
  const boxes = (years || []).map((year, end) =>
    element("input", { type: "number", value: `${choice.years?.[end] ?? ""}`, placeholder: `${year}` }),
  );
  const labels = boxes.map((box, end) => element("label", {}, end ? "to" : "From", box));
  const who = element("label", { hidden: !groups.length }, "Who", menu);
  return {
    fields: element("fieldset", { className: side }, element("legend", {}, title), ...labels, who),
    /** @returns {Choice} */
    read: () => ({
      group: menu.value,
      years: boxes.some((box) => box.value) ? boxes.map((box) => (box.value ? box.valueAsNumber : null)) : null,
    }),
  };
}

/** @param {Offered} offered */
function choosePeriods(offered) {
  if (!periods.length) return;
  const forms = [
    periodForm("First", "earlier", offered, periods[0].choice),
    periodForm("Second", "later", offered, periods[periods.length - 1].choice),
  ];
  const lengths = offered.series.map((count) => [`${count}`, `${count} periods`]);
  const series = menuOf([["0", "No series"], ...lengths], `${periods.length}`);
  // What the reader touched last is what they mean.
  for (const { fields } of forms) {
    fields.oninput = () => {
      series.value = "0";
    };
  }
  const instead = element("label", { hidden: !lengths.length }, "Or, in place of these, a series of", series);
  openDialog("What to compare", [...forms.map(({ fields }) => fields), instead], "Compare", async () => {
    const { data } = await request("periods", {
      choices: forms.map(({ read }) => read()),
      series: Number(series.value),
    });
    change({ period: data });
  });
}

export function startPeriods() {
  actions.choosePeriods = choosePeriods;
}
