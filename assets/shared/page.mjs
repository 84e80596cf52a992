// What the server says of the page, and the way to Dash's components.
import { find } from "./dom.mjs";

/**
 * From explorer/web/app.py.
 * @type {{
 *   corpus: string, folder: string, notebook: string, edition: string, isVisitor: boolean, views: Record<string, string>,
 *   jobs: Record<string, string>,
 *   rules: { drawn: string[], redraws: string[], regroups: string[], clears: Record<string, string[]> },
 * }}
 */
export const about = /** @type {any} */ ({});

export async function mounted() {
  while (!window.cy) await new Promise((resolve) => setTimeout(resolve, 10));
  Object.assign(about, JSON.parse(find(".page").dataset.about ?? ""));
}

/** @param {string} id @param {Record<string, unknown>} props */
export const setProps = (id, props) => window.dash_clientside.set_props(id, props);

/**
 * Functions that a grid's column definitions call by name.
 * @param {Record<string, unknown>} functions
 */
export function offerToGrids(functions) {
  window.dashAgGridFunctions = { ...window.dashAgGridFunctions, ...functions };
}

/**
 * A value that outlasts a reload of this tab.
 * @template Value
 * @param {string} key
 * @param {Value} usual
 */
export const tabMemory = (key, usual) => ({
  /** @returns {Value} */
  get: () => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? usual,
  /** @param {Value} value */
  set: (value) => sessionStorage.setItem(key, JSON.stringify(value)),
});
