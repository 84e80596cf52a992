// The neighbour table, and which node or link the evidence panel shows.
(() => {
  const app = window.lexidrift;

  let view = null;
  let chosen = null;
  let embeddingsOpen = false;

  const send = () => app.setProps("chosen", { data: chosen && { ...chosen, ...view } });

  function sendEmbeddings() {
    const { method, training } = app.scoring;
    app.send("embeddings-request", embeddingsOpen ? { words: view.targets, split: view.split, method, training } : null);
  }

  app.showNeighbours = (scene) => app.setProps("neighbours", { rowData: scene.rows });

  app.refreshReading = () => {
    const { words, settings } = app.settled;
    const { split, min_ppmi, rank, min_pair_count, ranking } = settings;
    const before = view;
    view = { targets: words, split };
    app.ask("standing", { words, split });
    app.ask("resistance", { words, split, min_ppmi, rank, min_pair_count, ranking });
    sendEmbeddings();
    if (!chosen) return;
    if (String(before.targets) !== String(view.targets)) app.actions.choose(null);
    else if (before.split !== view.split) send();
  };

  app.actions.choose = (choice) => {
    if (!view) return;
    embeddingsOpen = false;
    sendEmbeddings();
    if (!choice && !chosen) return;
    chosen = choice && { words: choice.words, pages: {} };
    app.markChosen(choice?.id);
    document.querySelector("#evidence > div")?.scrollTo(0, 0);
    send();
  };

  app.actions.showEmbeddings = () => {
    app.actions.choose(null);
    embeddingsOpen = Boolean(view);
    sendEmbeddings();
  };

  app.actions.jumpTo = (side, button) => {
    button.closest("article").querySelector(`.page-of-lines.${side}`)?.scrollIntoView({ behavior: "smooth" });
  };

  app.actions.turnPage = (pages, button) => {
    button.closest("section").scrollIntoView({ block: "nearest" });
    chosen = { ...chosen, pages: { ...chosen.pages, ...pages } };
    send();
  };

  const read = ({ data }) => app.actions.choose({ id: data.word, words: [data.word] });
  const follow = ({ data }) => app.actions.change({ word: [data.word] });

  window.dashAgGridFunctions = Object.assign(window.dashAgGridFunctions || {}, {
    neighbourClicked: read,
    neighbourDoubleClicked: follow,
    neighbourKeyPressed: (cell) => cell.event.key === "Enter" && (cell.event.shiftKey ? follow : read)(cell),
  });
})();
