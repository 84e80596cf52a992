// The view lives in the URL's query. This file changes it, asks for its scene, and tells the panels.
(() => {
  const app = window.lexidrift;
  const SETTLE_MS = 120;
  const GIVE_UP_MS = 30000;
  const STUDY = ["history", "senses", "differences", "lines"];
  const ABOUT_THE_WORD = ["of", "beside", "within", "sense", "senses", "page", "open", "hide", "expand", "chosen"];
  const OUTSIDE_THE_GRAPH = /^(tab|of|beside|within|senses?|sort|page|open|chosen|drawer|path|method|rule|cut)$/;
  const NEW_PICTURE = ["word", "period", "arrangement", "layout", "size"];

  let waiting = null; // The one request that is out. A drag asks again only when it is answered.
  let stale = false;
  let forget = "all";
  let requests = 0;
  let settling = null;
  let drawnOrder = null;
  let carried = []; // Why the address could not be shown as it was.
  let isNewStep = false;

  app.query = new URLSearchParams(location.search);

  function request(memory = null) {
    if (waiting) {
      stale = true;
      return;
    }
    waiting = { fresh: forget === "all", timer: setTimeout(giveUp, GIVE_UP_MS) };
    const data = { number: ++requests, query: `${app.query}`, frame: app.frame(), memory: memory ?? app.memory(forget) };
    forget = null;
    stale = false;
    clearTimeout(settling);
    document.body.classList.add("busy");
    app.setProps("request", { data });
  }

  function giveUp() {
    waiting = null;
    document.body.classList.remove("busy");
    app.showNotes([{ text: "Lexidrift is not answering. Check that it is still running.", fixes: [] }]);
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
    } else if (app.query.has("word")) {
      carried = notes;
      ["word", ...ABOUT_THE_WORD].forEach((name) => app.query.delete(name));
      app.actions.rearrange();
    }
  }

  app.sceneArrived = (scene) => {
    if (!scene) {
      app.whenCanvasReady(() => app.show(location.search));
      return window.dash_clientside.no_update;
    }
    const answered = waiting ?? {};
    clearTimeout(answered.timer);
    waiting = null;
    app.showNotes([...carried.splice(0), ...scene.notes]);
    if (scene.refused) {
      setTimeout(() => refuse(scene.notes));
      return window.dash_clientside.no_update;
    }
    document.getElementById("scrubber").hidden = scene.periods.length < 3; // Before the picture is fitted.
    const elements = app.showScene(scene, answered.fresh);
    if (scene.settings.order !== drawnOrder) app.fit(scene.elements); // A step out multiplies the words.
    drawnOrder = scene.settings.order;
    if (answered.fresh) app.showWords(scene.typed);
    if (stale) setTimeout(request);
    else settling = setTimeout(() => settle(scene), SETTLE_MS);
    return elements;
  };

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

  window.addEventListener("popstate", () => app.show(location.search));
})();
