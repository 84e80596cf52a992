// The drawn graph: where its nodes were, the camera, and what the pointer does.
(() => {
  const app = window.lexidrift;
  const MARGIN = 14;
  const LARGEST_ZOOM = 1.25;

  let cy = null;
  let seen = new Map(); // Every node drawn since the word changed, so that it can come back to its place.
  let filter = null;
  let chosen = [];

  app.whenCanvasReady = (then) => {
    cy = window.cy;
    if (!cy) return void setTimeout(() => app.whenCanvasReady(then), 10);
    cy.on("mouseover", "node", ({ target }) => focus(twins(target).closedNeighborhood()));
    cy.on("mouseout", "node", () => focus(null));
    cy.on("mouseover mouseout", "node, edge", ({ type }) => {
      cy.container().style.cursor = type === "mouseover" ? "pointer" : "";
    });
    cy.on("drag", "node", ({ target }) => Object.assign(seen.get(target.id()) ?? {}, target.position()));
    cy.on("tap", ({ target }) => {
      if (target === cy) return app.actions.choose(null);
      const ends = target.isNode() ? target : target.connectedNodes().sort((a) => (a.data("role") === "target" ? -1 : 1));
      app.actions.choose({ words: ends.map((node) => node.data("word")) });
    });
    cy.on("dbltap", "node", ({ target }) => app.actions.change({ word: app.exactly(target.data("word")) }));
    cy.on("add", "edge", ({ target }) => document.documentElement.dataset.theme === "dark" && target.addClass("dark"));
    cy.on("viewport", app.countOutOfSight);
    cy.container().addEventListener("mouseleave", () => focus(null));
    new ResizeObserver(() => cy.resize()).observe(cy.container());
    then();
  };

  // Side by side, a word has a node in each period.
  const twins = (node) => (node.data("role") === "target" ? node : cy.nodes().filter((other) => other.data("word") === node.data("word")));

  app.frame = () => [cy.width() - 2 * MARGIN, cy.height() - 2 * MARGIN];

  app.memory = (forget) => {
    if (forget === "all") return {};
    const keep = (node) => (forget === "communities" ? { ...node, community: undefined } : node);
    return Object.fromEntries([...seen].map(([id, node]) => [id, keep(node)]));
  };

  app.showScene = (scene, fresh) => {
    if (fresh) seen = new Map();
    const stayed = new Set([...seen].filter(([, node]) => node.shown).map(([id]) => id));
    seen.forEach((node) => (node.shown = false));
    for (const element of scene.elements.filter((each) => each.position)) {
      const { id, side, community } = element.data;
      const before = seen.get(id);
      const crossed = [before?.side, side].sort().join() === "earlier,later";
      // A node may have been dragged while the reply was on its way.
      if (stayed.has(id) && !crossed) element.position = { x: before.x, y: before.y };
      seen.set(id, { ...element.position, community, side: before && !crossed ? before.side : side, shown: true });
    }
    if (fresh) {
      filter = null;
      // The component compares with the positions it was last sent, so it would miss a drag to undo.
      cy.nodes().positions((node) => seen.get(node.id()) && { x: seen.get(node.id()).x, y: seen.get(node.id()).y });
      app.fit(scene.elements);
    }
    app.setProps("graph", { elements: scene.elements });
    requestAnimationFrame(() => {
      focus(null);
      app.markChosen(chosen);
    });
  };

  // Keeps the picture clear of the notes that lie over its top.
  app.fit = (elements) => {
    const nodes = elements.filter((each) => each.position);
    cy.resize();
    const top = document.getElementById("notes").offsetHeight;
    const edge = (axis, size, sign) => sign * Math.max(...nodes.map((n) => sign * n.position[axis] + n.data[size] / 2));
    const [left, right, upper, lower] = [edge("x", "w", -1), edge("x", "w", 1), edge("y", "h", -1), edge("y", "h", 1)];
    const [width, height] = app.frame();
    const zoom = Math.max(cy.minZoom(), Math.min(LARGEST_ZOOM, width / (right - left), (height - top) / (lower - upper)));
    const pan = { x: (cy.width() - zoom * (left + right)) / 2, y: (cy.height() + top - zoom * (upper + lower)) / 2 };
    cy.viewport({ zoom, pan });
  };

  app.countOutOfSight = () => {
    const { x1, x2, y1, y2 } = cy.extent();
    const outside = ({ x, y }) => x < x1 || x > x2 || y < y1 || y > y2;
    const count = cy.nodes().filter((node) => outside(node.position())).length;
    document.querySelector('[data-action="fit"]').dataset.more = count ? ` (${count} out of sight)` : "";
  };

  function filtered() {
    if (!filter) return null;
    const [[field, value]] = Object.entries(filter);
    const inPeriod = (node) => node.data("periods") & (1 << (value - 1));
    const matches = (node) => node.data("role") === "target" || [value].flat().includes(node.data(field));
    const nodes = cy.nodes().filter(field === "period" ? inPeriod : matches);
    return nodes.union(nodes.edgesWith(nodes));
  }

  function focus(hovered) {
    const kept = hovered ?? filtered();
    cy.batch(() => {
      cy.elements(".faded, .raised").removeClass("faded raised");
      if (kept) cy.elements().difference(kept).addClass("faded");
      hovered?.edges().addClass("raised");
    });
    app.markFilter();
  }

  app.markFilter = () => {
    for (const button of document.querySelectorAll('[data-action="filter"]')) {
      button.setAttribute("aria-pressed", button.dataset.argument === JSON.stringify(filter));
    }
  };

  app.markChosen = (words) => {
    chosen = words;
    cy.elements(".chosen").removeClass("chosen");
    const nodes = cy.nodes().filter((node) => words.includes(node.data("word")));
    (words.length > 1 ? nodes.edgesWith(nodes) : nodes).addClass("chosen");
  };

  app.showOnly = (wanted) => {
    filter = wanted;
    focus(null);
  };

  app.actions.filter = (wanted) => app.showOnly(JSON.stringify(wanted) === JSON.stringify(filter) ? null : wanted);

  app.actions.fit = () => cy.nodes().length && app.fit(cy.nodes().jsons());

  // Only the window counts: the stage also changes with the legend, and that must leave the camera alone.
  let isUnfitted = false;
  function refit() {
    if (!isUnfitted || app.tab !== "network") return;
    isUnfitted = false;
    app.actions.fit();
  }
  window.addEventListener("resize", () => {
    isUnfitted = Boolean(cy);
    refit();
  });
  app.panels.push(refit);

  app.actions.zoom = (factor) => {
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  };

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || app.tab !== "network" || event.target.closest("dialog, .search")) return;
    document.querySelector(".export-menu").open = false;
    app.showOnly(null);
    app.actions.choose(null);
  });
})();
