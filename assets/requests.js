// Ways for a panel to ask the server for its content.
(() => {
  const app = window.lexidrift;
  const sent = {};
  const queues = {};

  // Dash drops a callback's outdated output, but not what it did with set_props. So callbacks that have no
  // output take turns, and a slow reply cannot cover a later one.
  const turns = {};
  const send = window.fetch.bind(window);
  window.fetch = (address, options) => {
    const call = `${address}`.includes("_dash-update-component") && JSON.parse(options.body);
    if (!call || call.outputs) return send(address, options);
    const go = () => send(address, options);
    return (turns[call.output] = (turns[call.output] ?? Promise.resolve()).then(go, go));
  };

  // Sets a store unless it already holds the same request.
  app.send = (store, request) => {
    if (JSON.stringify(request) === JSON.stringify(sent[store] ?? null)) return;
    sent[store] = request;
    app.setProps(store, { data: request && { ...request, go: false } });
  };

  // Repeats a store's request with the go-ahead for slow work.
  app.actions.retry = (store) => app.setProps(store, { data: { ...sent[store], go: Date.now() } });

  app.actions.send = ({ to, ...data }) => app.setProps(to, { data: { ...data, at: Date.now() } });

  // For panels that are slow to fill: one request at a time, and only the newest waits its turn.
  app.ask = (panel, request) => {
    const queue = (queues[panel] ??= {});
    queue.wanted = JSON.stringify(request);
    document.getElementById(panel).classList.toggle("stale", queue.wanted !== queue.asked || queue.busy);
    if (queue.busy || queue.wanted === queue.asked) return;
    Object.assign(queue, { busy: true, asked: queue.wanted });
    app.setProps(`${panel}-request`, { data: request });
  };

  app.answered = () => {
    for (const { prop_id: property } of window.dash_clientside.callback_context.triggered) {
      const panel = property.split(".")[0];
      if (!queues[panel]) continue;
      queues[panel].busy = false;
      requestAnimationFrame(() => app.drawn[panel]?.());
      app.ask(panel, JSON.parse(queues[panel].wanted));
    }
  };
})();
