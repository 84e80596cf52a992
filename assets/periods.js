// Choosing periods or groups, and scrubbing or playing through a series of them.
(() => {
  const app = window.lexidrift;
  const { actionButton, element } = app;
  const STEP_MS = 1300;

  let playing = null;
  let described = null;

  const select = (label, options, chosen) => {
    const menu = element("select", {}, ...options.map(([value, text]) => element("option", { value }, text)));
    if (options.some(([value]) => value === chosen)) menu.value = chosen;
    return [element("label", {}, label, menu), menu];
  };

  // The boxes for one period, and a function that describes what they hold.
  function periodForm(title, side, offered, description) {
    const [, group = "", first = "", last = ""] = description.match(/^(?:(.*=.*?);?)?(?:(-?\d*)\.\.(-?\d*))?$/) ?? [];
    const groups = Object.entries(offered.groups).flatMap(([field, values]) => values.map((v) => [`${field}=${v}`, `${field}: ${v}`]));
    const [who, menu] = select("Who", [["", "Everyone"], ...groups], group);
    const boxes = [first, last].map((value, end) => element("input", { type: "number", value, placeholder: offered.years[end] }));
    const years = boxes.map((box, end) => element("label", {}, end ? "to" : "From", box));
    const parts = [...(offered.years ? years : []), ...(groups.length ? [who] : [])];
    const read = () => {
      const span = offered.years && boxes.some((box) => box.value) ? boxes.map((box) => box.value).join("..") : "";
      return [menu.value, span].filter(Boolean).join(";") || "..";
    };
    return [element("fieldset", { className: side }, element("legend", {}, title), ...parts), read];
  }

  app.actions.choosePeriods = () => {
    const offered = JSON.parse(document.getElementById("periods").dataset.offered);
    const now = app.settled.periods.map((period) => period.description);
    const [earlier, later] = [periodForm("First", "earlier", offered, now[0]), periodForm("Second", "later", offered, now.at(-1))];
    const lengths = Object.keys(offered.series).map((count) => [count, `${count} periods`]);
    const [series, length] = select("Or, in place of these, a series of", [["", "No series"], ...lengths], `${now.length}`);
    const choose = () => app.actions.change({ period: offered.series[length.value] ?? [earlier[1](), later[1]()] });
    app.dialog("What to compare", [earlier[0], later[0], ...(lengths.length ? [series] : [])], "Compare", choose);
  };

  const sideName = (side) => (document.body.classList.contains("groups") && { earlier: "first", later: "second" }[side]) || side;
  window.dashAgGridFunctions = Object.assign(window.dashAgGridFunctions || {}, { sideName });

  function stop() {
    clearInterval(playing);
    playing = null;
    document.querySelector('[data-action="play"]')?.replaceChildren("Play");
  }

  function scrubTo(step) {
    const labels = ["All periods", ...app.settled.periods.map((period) => period.label)];
    const slider = document.querySelector("#scrubber input");
    slider.value = step;
    slider.ariaValueText = document.querySelector("#scrubber output").value = labels[step];
    app.showOnly(step ? { period: step } : null);
  }

  app.actions.play = (_, button) => {
    if (playing) return stop();
    const slider = document.querySelector("#scrubber input");
    const advance = () => (slider.value === slider.max ? (scrubTo(0), stop()) : scrubTo(Number(slider.value) + 1));
    scrubTo(1);
    playing = setInterval(advance, STEP_MS);
    button.replaceChildren("Pause");
  };

  app.showPeriods = (scene) => {
    const isChosen = Array.isArray(scene.when);
    document.body.classList.toggle("own-periods", isChosen);
    // Democrats are not earlier than Republicans.
    const areGroups = isChosen && scene.when.some((description) => description.includes("="));
    if (areGroups !== document.body.classList.contains("groups")) {
      document.body.classList.toggle("groups", areGroups);
      for (const side of ["earlier", "later"]) document.querySelector(`.side-key.${side}`).textContent = `${sideName(side)} only`;
      window.dash_ag_grid.getApiAsync("neighbours").then((grid) => (grid.refreshHeader(), grid.refreshCells({ force: true })));
    }
    const labels = scene.periods.map((period) => element("li", {}, period.label));
    const back = actionButton("change", { period: null }, { className: "link" }, "Back to one split");
    document.getElementById("periods-shown").replaceChildren(...(isChosen ? [element("ol", {}, ...labels), back] : []));
    if (described === `${scene.words}${scene.when}`) return;
    described = `${scene.words}${scene.when}`;
    stop();
    const scrubber = document.getElementById("scrubber");
    const slider = element("input", { type: "range", min: 0, max: scene.periods.length, value: 0, ariaLabel: "Period shown" });
    slider.oninput = () => (stop(), scrubTo(Number(slider.value)));
    scrubber.replaceChildren(actionButton("play", null, { className: "quiet" }, "Play"), slider, element("output", {}, "All periods"));
  };
})();
