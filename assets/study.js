// The close-reading panels: asking for them, and passing their menus and plots on to the view.
(() => {
  const app = window.lexidrift;
  const { element } = app;

  let revision = 0; // Counts changes that the address does not show, such as a renamed sense.

  function refresh() {
    if (app.tab !== "study") return;
    app.ask("study", { query: `${app.query}`, number: `${revision} ${app.query}` });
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
    if (click) app.actions.change(click.value.points[0].customdata);
  };

  app.actions.editSense = ({ word, found, name: current, others }) => {
    const box = element("input", { value: current });
    const menu = element("select", {}, element("option", { value: "" }, "Keep it apart"), ...others.map((other) => element("option", {}, other)));
    const help = element("p", { className: "help" }, "Senses with one name count as one. An empty name undoes both.");
    const fields = [element("label", {}, "Name", box), element("label", { hidden: !others.length }, "Merge it into", menu), help];
    app.dialog("Rename or merge this sense", fields, "Save", async () => {
      await app.post("notebook/senses", { word, found, name: menu.value || box.value });
      revision += 1;
      refresh();
    });
    box.select();
  };
})();
