// Making and finding elements, and the buttons that name an action.

/** @type {Record<string, (argument: any, button: HTMLElement, isRepeat?: boolean) => unknown>} */
export const actions = {};

/**
 * Text always goes in as text, never as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} action
 * @param {unknown} argument
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function actionButton(action, argument, properties, ...children) {
  const button = element("button", { type: "button", ...properties }, ...children);
  Object.assign(button.dataset, { action, argument: JSON.stringify(argument) });
  return button;
}

/** @typedef {{ label: string, action: string, argument: unknown }} Fix */

/** @param {{ text: string, fixes: Fix[] }} note */
export function noteLine({ text, fixes }) {
  const buttons = fixes.map(({ label, action, argument }) => actionButton(action, argument, { dir: "auto" }, label));
  return element("p", { className: "note" }, text, ...buttons);
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export const findAll = (selector, within = document) => /** @type {any} */ ([...within.querySelectorAll(selector)]);

/**
 * An element that the layout always has.
 * @param {string} selector
 * @param {ParentNode} within
 */
export const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * Handles an event on whatever matches `selector`, whenever that is drawn.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(target: any, event: DocumentEventMap[Type]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target) handle(target, event);
  });
}

/** @param {Record<string, unknown>} properties @param {(files: File[]) => unknown} take */
export function pickFiles(properties, take) {
  const input = element("input", { type: "file", multiple: true, ...properties });
  input.onchange = () => take([...(input.files ?? [])]);
  input.click();
}

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * An action for which a double click is one click.
 * @param {(argument: any, button: HTMLElement) => unknown} action
 * @returns {(typeof actions)[string]}
 */
export const once = (action) => (argument, button, isRepeat) => isRepeat || action(argument, button);

export function startActions() {
  on("click", "[data-action]", (button, { detail }) =>
    actions[button.dataset.action](JSON.parse(button.dataset.argument), button, detail > 1),
  );
}
