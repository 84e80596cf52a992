// Dialogs, passing messages, and requests that go past Dash.
(() => {
  const app = window.lexidrift;
  const { element } = app;
  const MESSAGE_MS = 6000;

  let fading = null;

  app.dialog = (title, content, verb, act) => {
    const buttons = [
      element("button", { className: "primary", value: "yes" }, verb),
      element("button", { className: "quiet", type: "button", onclick: () => dialog.close() }, "Close"),
    ];
    const form = element("form", { method: "dialog", onsubmit: () => void act() }, element("h2", {}, title), ...content, element("div", {}, ...buttons));
    const dialog = element("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
    document.body.append(dialog);
    dialog.showModal();
  };

  app.say = (...content) => {
    const line = document.getElementById("message") ?? document.body.appendChild(element("p", { id: "message", role: "status" }));
    line.replaceChildren(...content);
    clearTimeout(fading);
    fading = setTimeout(() => line.replaceChildren(), MESSAGE_MS);
  };

  app.post = async (route, body = {}, options = {}) => {
    const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), ...options };
    const reply = await fetch(route, sent).catch(() => null);
    if (reply?.ok) return reply.headers.get("Content-Type").includes("json") ? reply.json() : reply.blob();
    const cause = reply?.status === 400 ? await reply.text() : "Lexidrift is not answering. Check that it is still running.";
    throw Object.assign(new Error(cause), { forTheReader: true });
  };

  window.addEventListener("unhandledrejection", (event) => {
    if (!event.reason?.forTheReader) return;
    event.preventDefault();
    app.say(event.reason.message);
  });
})();
