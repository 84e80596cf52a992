// The neighbour table, and the drawers under it: a node's or link's sentences, embeddings, and paths.
(() => {
  const app = window.lexidrift;

  let pages = {};
  let shownWords = "";
  let followsResistance = false;

  const measureName = () => ({ logdice: "logDice", llr: "G²", npmi: "NPMI", tscore: "t-score" })[app.settled?.settings.ranking];
  let shownMeasure;

  app.showNeighbours = async ({ rows, periods }) => {
    app.setProps("neighbours", { rowData: rows });
    const hint = document.querySelector(".hint");
    const half = Math.ceil(periods.length / 2);
    hint.dataset.usual ??= hint.textContent;
    hint.textContent = periods.length < 3 ? hint.dataset.usual : `Earlier is a word's strongest period of the first ${half}, and later of the rest.`;
    if (measureName() === shownMeasure) return;
    shownMeasure = measureName();
    const grid = await window.dash_ag_grid.getApiAsync("neighbours");
    grid.applyColumnState({ state: [{ colId: "strength", hide: !shownMeasure }, { colId: "side", hide: Boolean(shownMeasure) }] });
    grid.refreshHeader();
  };

  app.panels.push(() => {
    if (app.tab !== "network" || !app.settled) return;
    const { words, when, settings } = app.settled;
    const { min_ppmi, rank, min_pair_count, ranking, arrangement } = settings;
    const { method, training } = app.scoring;
    const chosen = app.query.getAll("chosen");
    const drawer = chosen.length ? null : app.query.get("drawer");
    app.ask("standing", { words, when });
    if (followsResistance || !app.isVisitor()) app.ask("resistance", { words, when, min_ppmi, rank, min_pair_count, ranking });
    if (`${chosen}` !== shownWords) {
      [pages, shownWords] = [{}, `${chosen}`];
      document.querySelector("#evidence > div")?.scrollTo(0, 0);
    }
    app.markChosen(chosen);
    app.send("chosen", chosen.length ? { words: chosen, targets: words, when, pages, apart: arrangement === "apart" } : null);
    app.send("embeddings-request", drawer === "embeddings" ? { words, when, method, training } : null);
    app.send("structure-request", drawer === "structure" ? { query: `${app.query}`, ends: app.query.getAll("path") } : null);
  });

  app.actions.choose = (choice) => {
    if (choice || app.query.has("chosen") || app.query.has("drawer")) {
      // Closing a link's sentences goes back to the drawer that they were opened from.
      const drawer = choice || app.query.has("chosen") ? app.query.get("drawer") : null;
      app.actions.change({ chosen: choice?.words, drawer });
    }
  };

  app.actions.followResistance = (_, button) => {
    button.hidden = followsResistance = true;
    app.actions.change({});
  };

  app.actions.openDrawer = (drawer) => app.actions.change({ drawer, chosen: null });

  app.actions.findPath = () => {
    app.actions.change({ path: ["from", "to"].map((end) => document.getElementById(`path-${end}`).value) });
  };

  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.closest(".path-form label")) app.actions.findPath();
  });

  app.actions.turnPage = (turned, button) => {
    button.closest("section").scrollIntoView({ block: "nearest" });
    pages = { ...pages, ...turned };
    app.actions.change({});
  };

  const read = ({ data }) => app.actions.choose({ words: [data.word] });
  const follow = ({ data }) => app.actions.change({ word: app.exactly(data.word) });

  window.dashAgGridFunctions = Object.assign(window.dashAgGridFunctions || {}, {
    measureName,
    neighbourClicked: read,
    neighbourDoubleClicked: follow,
    neighbourKeyPressed: (cell) => cell.event.key === "Enter" && (cell.event.shiftKey ? follow : read)(cell),
  });
})();
