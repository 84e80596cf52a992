// The view lives in the URL's query. This file changes it, asks for its scene, and keeps the controls in step.
(() => {
  const app = window.lexidrift;
  const SETTLE_MS = 120;
  const GIVE_UP_MS = 20000;

  let query = new URLSearchParams(location.search);
  let drawnQuery = null;
  let drawnOrder = null;
  let waiting = null; // The one request that is out. A drag asks again only when it is answered.
  let stale = false;
  let forget = "all";
  let requests = 0;
  let settling = null;
  const shown = {}; // What each control was last seen or set to show.

  function request() {
    if (waiting) {
      stale = true;
      return;
    }
    waiting = { query: query.toString(), fresh: forget === "all", timer: setTimeout(giveUp, GIVE_UP_MS) };
    const data = { number: ++requests, query: waiting.query, frame: app.frame(), memory: app.memory(forget) };
    forget = null;
    stale = false;
    document.body.classList.add("busy");
    app.setProps("request", { data });
  }

  function giveUp() {
    waiting = null;
    document.body.classList.remove("busy");
    app.showNotes([{ text: "Lexidrift is not answering. Check that it is still running.", fixes: [] }]);
  }

  function change(changes) {
    if (changes.word && app.libraryChanged) {
      // This page's corpus may be gone or different, so it is loaded afresh.
      location.search = new URLSearchParams(changes.word.map((word) => ["word", word]));
      return;
    }
    if (changes.word) {
      history.pushState(null, "", location.href);
      setTab("network");
    }
    for (const [name, value] of Object.entries(changes)) {
      query.delete(name);
      for (const each of [value ?? []].flat()) query.append(name, each);
    }
    if ("word" in changes) forget = "all";
    else if ("communities" in changes) forget ??= "communities";
    request();
  }

  function setTab(tab) {
    if (tab !== "network" && /^\w+$/.test(tab) && document.querySelector(`.for-${tab}`)) query.set("tab", tab);
    else query.delete("tab");
    document.body.dataset.tab = query.get("tab") ?? "network";
    for (const button of document.querySelectorAll(".tabs button")) {
      button.setAttribute("aria-current", JSON.parse(button.dataset.argument) === document.body.dataset.tab);
    }
    app.refreshChanges();
    app.refreshLibrary();
  }

  app.actions.showTab = (tab) => {
    if (app.libraryChanged) return void (location.search = `tab=${tab}`);
    history.pushState(null, "", location.href);
    setTab(tab);
    history.replaceState(null, "", `?${query}`);
  };

  // What can wait until the hand rests.
  function settle(scene) {
    query.delete("word");
    scene.words.forEach((word) => query.append("word", word));
    history.replaceState(null, "", `?${query}`);
    document.title = `${scene.words.join(", ")} · Lexidrift`;
    for (const [name, value] of Object.entries(scene.settings)) {
      if (value !== null && value !== shown[name] && document.querySelector(`.control-${name}`)) {
        shown[name] = value;
        app.setProps(name, { value });
      }
    }
    veilHistogram(scene.settings.min_ppmi);
    app.showLegend(scene.legend);
    app.markFilter();
    app.countOutOfSight();
    app.showNeighbours(scene);
    app.settled = scene;
    app.refreshReading();
    app.refreshChanges();
    document.body.classList.remove("busy");
  }

  function veilHistogram(threshold) {
    const veil = document.getElementById("histogram-veil");
    veil.style.width = `${Math.min(100, (100 * threshold) / veil.dataset.most)}%`;
  }

  function controlMoved(name, value) {
    if (value === shown[name]) return;
    shown[name] = value;
    if (name === "min_ppmi") veilHistogram(value);
    clearTimeout(settling);
    change({ [name]: value });
  }

  app.menuChanged = () => {
    for (const { prop_id: property, value } of window.dash_clientside.callback_context.triggered) {
      controlMoved(property.split(".")[0], value);
    }
  };

  // Sliders are watched directly: by way of a Dash callback, each move would start a frame later.
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const slider = target.closest(".control .dash-slider-container:focus-within");
      if (slider) controlMoved(slider.id, Number(target.getAttribute("aria-valuenow")));
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-valuenow"] });

  app.sceneArrived = (scene) => {
    const unchanged = window.dash_clientside.no_update;
    if (!scene) {
      app.whenCanvasReady(() => {
        setTab(query.get("tab"));
        request();
      });
      return unchanged;
    }
    const answered = waiting ?? {};
    clearTimeout(answered.timer);
    clearTimeout(settling);
    waiting = null;
    app.showNotes(scene.notes);
    if (scene.refused) {
      document.body.classList.remove("busy");
      if (stale) request();
      else if (drawnQuery !== null) {
        query = new URLSearchParams(drawnQuery); // The old picture stays, and is live.
        setTab(document.body.dataset.tab);
      }
      return unchanged;
    }
    drawnQuery = answered.query ?? drawnQuery;
    const elements = app.showScene(scene, answered.fresh);
    if (scene.settings.order !== drawnOrder) app.fit(scene.elements); // A step out multiplies the words.
    drawnOrder = scene.settings.order;
    if (answered.fresh) app.showWords(scene.words);
    if (stale) setTimeout(request);
    else settling = setTimeout(() => waiting || settle(scene), SETTLE_MS);
    return elements;
  };

  app.actions.change = (changes) => {
    app.closeSuggestions();
    change(changes);
  };

  app.actions.rearrange = () => {
    forget = "all";
    request();
  };

  window.addEventListener("popstate", () => {
    query = new URLSearchParams(location.search);
    setTab(query.get("tab"));
    app.actions.rearrange();
  });
})();
