// The Changes view: gathers its controls into one request, and opens the words that are clicked.
(() => {
  const app = window.lexidrift;
  const TYPING_MS = 400;

  const page = Math.random();
  let gold = [];
  let typing = null;
  let isRestored = false;

  app.scoring = { method: "network", rule: "", extras: [], targets: "", training: {} };

  app.scoringRequest = () => {
    const cut = Number.parseFloat(app.query.get("cut"));
    return { ...app.scoring, cut: Number.isFinite(cut) ? cut : null, gold, page, when: app.settled.when };
  };

  // The scorer and rule are in the address. A pasted list is too long for that, and is kept for this tab.
  function refresh() {
    if (!isRestored) app.setProps("targets", { value: (app.scoring.targets = sessionStorage.getItem("targets") ?? "") });
    isRestored = true;
    for (const [name, usual] of [["method", "network"], ["rule", ""]]) {
      const value = app.query.get(name) ?? usual;
      if (value !== app.scoring[name]) app.setProps(name, { value: (app.scoring[name] = value) });
    }
    if (app.tab === "changes" && app.settled) app.send("changes-request", app.scoringRequest());
  }
  app.panels.push(refresh);

  app.scoringChanged = (method, rule, extras, targets, numbers, contents, names) => {
    const context = window.dash_clientside.callback_context;
    const training = Object.fromEntries(context.inputs_list[4].map(({ id }, place) => [id.training, numbers[place]]));
    app.scoring = { ...app.scoring, extras, training };
    if (!isRestored) return;
    const typed = (targets ?? "") !== app.scoring.targets;
    sessionStorage.setItem("targets", (app.scoring.targets = targets ?? ""));
    gold = (contents ?? []).map((content, place) => [names[place], content]);
    clearTimeout(typing);
    // A cut-off set by hand means nothing for scores of another kind.
    if (method !== app.scoring.method || rule !== app.scoring.rule) app.actions.change({ method, rule: rule || null, cut: null });
    else typing = setTimeout(refresh, typed ? TYPING_MS : 0);
  };

  // The server moves this slider too, so only a move by hand counts.
  let handled = false;
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, ({ target }) => (handled = Boolean(target.closest("#cut"))), true);
  }

  app.cutMoved = (value) => {
    if (handled) app.actions.change({ cut: value });
  };

  app.filterTyped = (text) => window.dash_ag_grid.getApi("ranked").setGridOption("quickFilterText", text ?? "");

  app.actions.removeGold = () => app.setProps("gold", { contents: null, filename: null });

  // A count of sentences opens them. Anything else opens the word's network.
  function open(word, column) {
    const end = { earlier_sentences: 0, later_sentences: -1 }[column?.getColId()];
    const lines = end === undefined ? {} : { tab: "lines", within: app.settled.periods.at(end).description };
    app.actions.change({ word: app.exactly(word), ...lines });
  }

  app.pointClicked = ({ points }) => void open(points[0].customdata);

  window.dashAgGridFunctions = Object.assign(window.dashAgGridFunctions || {}, {
    rankedWordClicked: ({ data, column }) => open(data.word, column),
    rankedWordKeyPressed: ({ event, data, column }) => event.key === "Enter" && open(data.word, column),
  });
})();
