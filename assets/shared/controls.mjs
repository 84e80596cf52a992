// Dash's sliders, menus and boxes: what a hand does to them, and what they are made to show.
import { actions, findAll } from "./dom.mjs";
import { setProps } from "./page.mjs";

/** @type {Record<string, (value: any, id: any) => void>} */
const watchers = {};
/** What each control was last seen or set to show. @type {Record<string, string>} */
const showing = {};

/**
 * `handle` hears what the reader does to a control, and not what `showValue` does.
 * @param {string} id
 * @param {(value: any, id: any) => void} handle
 */
export function watch(id, handle) {
  watchers[id] = handle;
}

/** @param {string} id @param {unknown} value */
function isNews(id, value) {
  const before = showing[id];
  showing[id] = JSON.stringify(value ?? "");
  return showing[id] !== before;
}

/** @param {string} id @param {unknown} value @param {object} [others] */
export function showValue(id, value, others) {
  if (isNews(id, value) || others) setProps(id, { ...others, value });
}

function controlChanged() {
  for (const { prop_id: path, value } of window.dash_clientside.callback_context.triggered) {
    const id = path.slice(0, path.lastIndexOf("."));
    // Plots that come and go have an object as their id, and share a watcher.
    const watcher = id[0] === "{" ? watchers[Object.keys(JSON.parse(id))[0]] : watchers[id];
    if (path.endsWith(".value") ? isNews(id, value) : value) watcher?.(value, id);
  }
}

// Dash gives its sliders and menus no way to be named for a screen reader.
function mendAccessibility() {
  const unnamed = ':is([role="slider"], .dash-range-slider-input, .dash-dropdown, #gold input):not([aria-label])';
  for (const control of findAll(unnamed)) {
    control.ariaLabel =
      control.closest(".control")?.querySelector("legend, label")?.firstChild?.textContent ?? "Cut-off";
  }
  // It also hides a menu's tab stop from them, and calls plain checkboxes a list box.
  for (const stop of findAll('.dash-dropdown-focus-target[tabindex="0"]')) {
    stop.tabIndex = -1;
    stop.parentElement?.querySelector(".dash-dropdown")?.setAttribute("tabindex", "0");
  }
  for (const each of findAll(".dash-checklist[role], .dash-checklist [role]")) {
    each.removeAttribute("role");
    each.removeAttribute("aria-selected");
  }
}

export function startControls() {
  actions.switchSettings = (_, button) =>
    button.setAttribute("aria-expanded", `${document.body.classList.toggle("with-settings")}`);
  window.dash_clientside = Object.assign(window.dash_clientside ?? {}, { lexidrift: { controlChanged } });
  // Sliders are watched directly: by way of a Dash callback, each move would start a frame later.
  new MutationObserver((changes) => {
    for (const target of changes.map((each) => /** @type {HTMLElement} */ (each.target))) {
      const id = target.closest(".control .dash-slider-container:focus-within")?.id;
      if (id && isNews(id, Number(target.ariaValueNow))) watchers[id]?.(Number(target.ariaValueNow), id);
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-valuenow"] });
  new MutationObserver(mendAccessibility).observe(document.body, { subtree: true, childList: true });
}
