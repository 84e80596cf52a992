// The Changes view: gathers its controls into one request, and opens the words that are clicked.
(() => {
  const app = window.lexidrift;
  const TYPING_MS = 400;

  const page = Math.random();
  let cut = null; // Set by hand, and dropped when the scores are of another kind.
  let gold = [];
  let typing = null;

  app.scoring = { method: "network", rule: "", extras: [], targets: "", training: {} };

  app.refreshChanges = () => {
    if (document.body.dataset.tab !== "changes" || !app.settled) return;
    app.send("changes-request", { ...app.scoring, cut, gold, page, split: app.settled.settings.split });
  };

  app.scoringChanged = (method, rule, extras, targets, numbers, contents, names) => {
    const context = window.dash_clientside.callback_context;
    const training = Object.fromEntries(context.inputs_list[4].map(({ id }, place) => [id.training, numbers[place]]));
    if (method !== app.scoring.method || rule !== app.scoring.rule) cut = null;
    const typed = (targets ?? "") !== app.scoring.targets;
    app.scoring = { method, rule, extras, targets: targets ?? "", training };
    gold = (contents ?? []).map((content, place) => [names[place], content]);
    clearTimeout(typing);
    typing = setTimeout(app.refreshChanges, typed ? TYPING_MS : 0);
    if (app.settled) app.refreshReading();
  };

  // The server moves this slider too, so only a move by hand counts.
  let handled = false;
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, ({ target }) => (handled = Boolean(target.closest("#cut"))), true);
  }

  app.cutMoved = (value) => {
    if (!handled) return;
    cut = value;
    app.refreshChanges();
  };

  app.filterTyped = (text) => window.dash_ag_grid.getApi("ranked").setGridOption("quickFilterText", text ?? "");

  app.actions.removeGold = () => app.setProps("gold", { contents: null, filename: null });

  const open = (word) => app.actions.change({ word: [word] });

  app.pointClicked = ({ points }) => void open(points[0].customdata);

  window.dashAgGridFunctions = Object.assign(window.dashAgGridFunctions || {}, {
    rankedWordClicked: ({ data }) => open(data.word),
    rankedWordKeyPressed: ({ event, data }) => event.key === "Enter" && open(data.word),
  });
})();
