// Dialogs and passing messages.
import { Failure } from "./asking.mjs";
import { element, noteLine } from "./dom.mjs";

const MESSAGE_MS = 6000;
const line = element("p", { id: "message", role: "status" });
let fading = 0;

/**
 * It stays open, and says why, if `act` fails.
 * @param {string} title
 * @param {Node[]} content
 * @param {string} verb
 * @param {() => unknown} act
 */
export function openDialog(title, content, verb, act) {
  const failure = element("div", { role: "alert" });
  const confirm = element("button", { className: "primary" }, verb);
  const close = element("button", { className: "quiet", type: "button", onclick: () => dialog.close() }, "Close");
  const form = element("form", {}, element("h2", {}, title), ...content, failure, element("div", {}, confirm, close));
  const dialog = element("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await act();
      dialog.close();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      failure.replaceChildren(noteLine({ text: error.message, fixes: [] }));
    } finally {
      confirm.disabled = false;
    }
  };
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {(Node | string)[]} content */
export function say(...content) {
  line.replaceChildren(...content);
  clearTimeout(fading);
  fading = setTimeout(() => line.replaceChildren(), MESSAGE_MS);
}

export function startDialogs() {
  document.body.append(line);
  // A button's request that failed.
  window.addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Failure)) return;
    event.preventDefault();
    say(event.reason.message);
  });
}
