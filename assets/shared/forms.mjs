// The menus, boxes and plots inside panels, each of which changes the address.
import { change } from "./address.mjs";
import { watch } from "./controls.mjs";
import { actions, find, findAll, on } from "./dom.mjs";

/** Several controls may share a key, and a sense's value may list several. @param {string} key */
function submit(key) {
  const controls = /** @type {HTMLInputElement[]} */ (findAll(`.slot [name="${key}"]`));
  const values = controls.flatMap(({ value }) => (key === "sense" ? value.split(",") : value.trim()));
  change({ [key]: values.filter(Boolean) });
}

export function startForms() {
  actions.submit = submit;
  on("change", ".slot select[name]", (menu) => submit(menu.name));
  on("keydown", ".slot input[name]", (box, { key }) => key === "Enter" && submit(box.name));
  watch("plot", ({ points: [{ customdata, x, y }] }, id) => {
    // Dash passes on a point's own data for every kind of plot but a heatmap.
    const plot = /** @type {any} */ (find(`#${CSS.escape(id)} .js-plotly-plot`));
    change(customdata ?? plot.data[0].customdata[y][x]);
  });
}
