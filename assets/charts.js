// Loading plotly, and a close-reading panel's charts as one SVG figure with their titles and source.
(() => {
  const app = window.lexidrift;
  const WIDTH = 820;
  const MARGIN = 20;
  const CAPTION_CHARACTERS = 135;

  // Plotly takes most of a second to start, so it follows the first network. dcc.Graph waits for this promise.
  window.Plotly = new Promise((firstView) => app.panels.push(firstView)).then(
    () => new Promise((onload) => document.body.append(app.element("script", { src: window._dashPlotlyJSURL, onload }))),
  );

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
    made.append(...children);
    return made;
  }

  app.chartFigure = async (source) => {
    const parts = [];
    let y = MARGIN;
    const write = (text, size, weight = "normal") => {
      y += 1.4 * size;
      parts.push(shape("text", { x: MARGIN, y, "font-size": size, "font-weight": weight }, text.replace(/\p{Cc}/gu, " ")));
    };
    write(document.querySelector("#study h2").textContent, 19, "bold");
    for (const plot of document.querySelectorAll("#study .js-plotly-plot")) {
      const title = plot.closest(".dash-graph").previousElementSibling;
      if (title?.matches("h3")) write([...title.childNodes].map((part) => part.textContent).join(": "), 13);
      // On the page, the cards under a chart of senses are its legend.
      const layout = { ...plot.layout, showlegend: plot.data.length > 1 };
      const height = Math.max(plot.clientHeight, 240);
      const image = await window.Plotly.toImage({ data: plot.data, layout }, { format: "svg", width: WIDTH, height, imageDataOnly: true });
      const chart = new DOMParser().parseFromString(image, "image/svg+xml").documentElement;
      parts.push(shape("g", { transform: `translate(${MARGIN} ${y + 6})` }, chart));
      y += height + 14;
    }
    source.match(new RegExp(`.{1,${CAPTION_CHARACTERS}}(\\s|$)|\\S+`, "gu")).forEach((line) => write(line, 10.5));
    const paper = shape("rect", { width: "100%", height: "100%", fill: "#fff" });
    const size = { width: WIDTH + 2 * MARGIN, height: Math.ceil(y + MARGIN), "font-family": "system-ui, sans-serif", fill: "#23272e" };
    return new Blob([new XMLSerializer().serializeToString(shape("svg", size, paper, ...parts))], { type: "image/svg+xml" });
  };
})();
