// The view lives in the URL's query. This file changes it, asks for its scene, and tells the panels.
(() => {
  const app = window.lexidrift;
  const SETTLE_MS = 120;
  const GIVE_UP_MS = 30000;
  const SILENCE = { refused: true, notes: [{ text: "Lexidrift is not answering. Check that it is still running.", fixes: [] }] };
  const STUDY = ["history", "senses", "differences", "lines"];
  const ABOUT_THE_WORD = ["of", "beside", "within", "sense", "senses", "page", "open", "hide", "expand", "chosen"];
  const OUTSIDE_THE_GRAPH = /^(tab|of|beside|within|senses?|sort|page|open|chosen|drawer|path|method|rule|cut)$/;
  const NEW_PICTURE = ["word", "period", "arrangement", "layout", "size"];

  let isWaiting = false; // One request is out at a time. A drag asks again only when it is answered.
  let stale = false;
  let forget = "all";
  let settling = null;
  let drawnOrder = null;
  let carried = []; // Why the address could not be shown as it was.
  let isNewStep = false;

  app.query = new URLSearchParams(location.search);

  async function request(memory = null) {
    if (isWaiting) {
      stale = true;
      return;
    }
    const fresh = forget === "all";
    const body = JSON.stringify({ query: `${app.query}`, frame: app.frame(), memory: memory ?? app.memory(forget) });
    const headers = { "Content-Type": "application/json" };
    const reply = fetch("scene", { method: "POST", headers, body, signal: AbortSignal.timeout(GIVE_UP_MS) });
    isWaiting = true;
    forget = null;
    stale = false;
    clearTimeout(settling);
    document.body.classList.add("busy");
    const scene = await reply.then((answer) => answer.json()).catch(() => SILENCE);
    isWaiting = false;
    app.showNotes([...carried.splice(0), ...scene.notes]);
    if (scene.refused) refuse(scene.notes);
    else draw(scene, fresh);
  }

  function showTab() {
    const tab = app.query.get("tab");
    const view = STUDY.includes(tab) ? "study" : tab;
    const exists = /^[a-z]+$/.test(tab) && tab !== "study" && document.querySelector(`.workspace > .for-${view}`);
    if (!exists || tab === "network") app.query.delete("tab");
    app.tab = document.body.dataset.tab = exists ? view : "network";
    for (const button of document.querySelectorAll(".tabs button")) {
      const own = JSON.parse(button.dataset.argument).tab;
      const isGroup = !button.closest(".subtabs") && STUDY.includes(own);
      button.setAttribute("aria-current", isGroup ? app.tab === "study" : own === (app.query.get("tab") ?? "network"));
    }
  }

  // Records the view as a step that Back returns from, and brings every panel up to date.
  function commit() {
    if (`?${app.query}` !== location.search) history[isNewStep ? "pushState" : "replaceState"](null, "", `?${app.query}`);
    isNewStep = false;
    app.panels.forEach((refresh) => refresh());
  }

  app.actions.change = (given) => {
    const changes = { ...given };
    if ("word" in changes) {
      ABOUT_THE_WORD.forEach((name) => (changes[name] ??= null));
      if (app.tab !== "study") changes.tab ??= null;
    }
    if (changes.split != null) changes.period = null;
    if (changes.period) changes.split = null;
    if (["within", "beside", "sense", "sort"].some((name) => name in changes)) changes.page ??= null;
    if ("senses" in changes) changes.sense ??= null;
    const before = new URLSearchParams(app.query);
    for (const [name, value] of Object.entries(changes)) {
      app.query.delete(name);
      for (const each of [value ?? []].flat()) app.query.append(name, each);
    }
    // This page's corpus may be gone or different, so it is loaded afresh.
    if (app.libraryChanged) return void (location.search = app.query);
    const differs = (name) => `${before.getAll(name)}` !== `${app.query.getAll(name)}`;
    if ("word" in changes || NEW_PICTURE.some(differs)) forget = "all";
    else if (differs("communities")) forget ??= "communities";
    isNewStep = true;
    if ("word" in changes) app.closeSuggestions();
    if ("tab" in changes) showTab();
    if (forget || Object.keys(changes).some((name) => !OUTSIDE_THE_GRAPH.test(name) && differs(name))) request();
    else if (!document.body.classList.contains("busy")) commit();
  };

  // In quotation marks, a word's commas and spaces do not part it into several.
  app.exactly = (word) => [`"${word}"`];

  app.actions.add = (items) => {
    const lists = Object.entries(items).map(([name, item]) => [name, [...app.query.getAll(name), item]]);
    app.actions.change({ ...Object.fromEntries(lists), chosen: "hide" in items ? null : app.query.getAll("chosen") });
  };

  // What can wait until the hand rests.
  function settle(scene) {
    app.query.delete("word");
    scene.typed.forEach((word) => app.query.append("word", word));
    if (!Array.isArray(scene.when)) app.query.delete("period");
    app.query.sort();
    document.title = `${scene.words.join(", ")} · Lexidrift`;
    app.settled = scene;
    app.showControls(scene);
    app.showLegend(scene.legend);
    app.markFilter();
    app.countOutOfSight();
    app.showNeighbours(scene);
    document.body.classList.remove("busy");
    commit();
  }

  function refuse(notes) {
    document.body.classList.remove("busy");
    if (stale) return request();
    if (app.settled) {
      app.query = new URLSearchParams(location.search); // The old picture stays, and is live.
      app.query.delete("tab");
      showTab();
      commit();
    } else if (app.query.has("word") && notes !== SILENCE.notes) {
      carried = notes;
      ["word", ...ABOUT_THE_WORD].forEach((name) => app.query.delete(name));
      app.actions.rearrange();
    }
  }

  function draw(scene, fresh) {
    document.getElementById("scrubber").hidden = scene.periods.length < 3; // Before the picture is fitted.
    app.showScene(scene, fresh);
    if (scene.settings.order !== drawnOrder) app.fit(scene.elements); // A step out multiplies the words.
    drawnOrder = scene.settings.order;
    if (fresh) app.showWords(scene.typed);
    if (stale) request();
    else settling = setTimeout(() => settle(scene), SETTLE_MS);
  }

  // Shows a whole view; with `memory`, one that was kept with its nodes' places.
  app.show = (query, memory = null) => {
    const drawn = (params) => `${[...params].filter(([name]) => !OUTSIDE_THE_GRAPH.test(name)).sort()}`;
    const next = new URLSearchParams(query);
    const isSame = app.settled && !memory && drawn(next) === drawn(app.query);
    app.query = next;
    isNewStep = Boolean(memory);
    showTab();
    if (isSame) return commit();
    forget = "all";
    request(memory);
  };

  app.actions.rearrange = () => {
    forget = "all";
    request();
  };

  app.whenCanvasReady(() => app.show(location.search));
  window.addEventListener("popstate", () => app.show(location.search));
})();
