// The close-reading panels: asking for them, and passing their menus and plots on to the view.
(() => {
  const app = window.lexidrift;
  const { element } = app;

  let revision = 0; // Counts changes that the address does not show, such as a renamed sense.

  function refresh() {
    if (app.tab !== "study") return;
    app.ask("study", { query: `${app.query}`, names: app.senseNames(), number: `${revision} ${app.query}` });
  }
  app.panels.push(refresh);

  let refocus = null;
  app.drawn.study = () => {
    for (const menu of document.querySelectorAll("#study select")) menu.value = menu.dataset.chosen;
    const here = document.querySelector("#study .here");
    here?.closest("div").scrollTo(0, here.offsetTop - 220);
    // The panel is drawn afresh, which would drop a keyboard user back to the top of the page.
    if (refocus && document.activeElement === document.body) {
      [...document.querySelectorAll("#study :is(button, select, input)")].find((each) => name(each) === refocus)?.focus();
    }
  };

  const name = (control) => control.title || control.closest("label")?.firstChild.textContent || control.textContent;
  document.addEventListener("focusin", ({ target }) => (refocus = target.closest("#study") && name(target)));

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("#study select")) return;
    const values = [...document.querySelectorAll(`#study select[name="${target.name}"]`)].map((menu) => menu.value).filter(Boolean);
    app.actions.change({ [target.name]: target.name === "sense" ? values.flatMap((value) => value.split(",")) : values });
  });

  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.id === "beside") app.actions.change({ beside: target.value.trim() || null });
  });

  app.plotClicked = () => {
    const click = window.dash_clientside.callback_context.triggered.find(({ value }) => value);
    if (!click) return;
    // Dash passes on a point's own data for every kind of plot but a heatmap.
    const { customdata, x, y } = click.value.points[0];
    const plot = document.getElementById(click.prop_id.replace(/\.clickData$/, "")).querySelector(".js-plotly-plot");
    app.actions.change(customdata ?? plot.data[0].customdata[y][x]);
  };

  app.actions.editSense = ({ word, found, name: current, others }) => {
    const box = element("input", { value: current });
    const menu = element("select", {}, element("option", { value: "" }, "Keep it apart"), ...Object.keys(others).map((other) => element("option", {}, other)));
    const help = element("p", { className: "help" }, "Senses with one name count as one. Save an empty name to undo a renaming or a merger.");
    const fields = [element("label", {}, "Name", box), element("label", { hidden: !Object.keys(others).length }, "Merge it into", menu), help];
    app.dialog("Rename or merge this sense", fields, "Save", async () => {
      // In a merger, a name that the reader gave wins over an automatic one.
      const joined = others[menu.value] ?? [];
      const keepsOwn = !menu.value || (box.value && !found.includes(box.value) && joined.includes(menu.value));
      await app.notebook("senses", { word, found: [...found, ...joined], name: keepsOwn ? box.value : menu.value });
      revision += 1;
      refresh();
    });
    box.select();
  };
})();
