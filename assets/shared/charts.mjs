// Loading plotly, and a panel's charts as one SVG figure with their titles and source.
import { onShown } from "./address.mjs";
import { element, find, findAll } from "./dom.mjs";

const WIDTH = 820;
const MARGIN = 20;
const CAPTION_CHARACTERS = 135;

/** Plotly takes most of a second to start, so it follows the first network. dcc.Graph waits for this promise. */
export function deferPlotly() {
  window.Plotly = new Promise((firstView) => onShown.push(() => firstView(null))).then(
    () => new Promise((onload) => document.body.append(element("script", { src: window._dashPlotlyJSURL, onload }))),
  );
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/** @param {HTMLElement} panel @param {string} source */
export async function chartFigure(panel, source) {
  /** @type {Node[]} */
  const parts = [];
  let y = MARGIN;
  /** @param {string} text @param {number} size */
  const write = (text, size, weight = "normal") => {
    y += 1.4 * size;
    parts.push(
      shape("text", { x: MARGIN, y, "font-size": size, "font-weight": weight }, text.replace(/\p{Cc}/gu, " ")),
    );
  };
  write(find("h2", panel).textContent, 19, "bold");
  for (const finding of findAll(".finding span", panel)) write(finding.textContent, 14);
  for (const plot of /** @type {any[]} */ (findAll(".js-plotly-plot", panel))) {
    const title = plot.closest(".dash-graph").previousElementSibling;
    if (title?.matches("h3")) write([...title.childNodes].map((part) => part.textContent).join(": "), 13);
    // On the page, the cards under a chart of senses are its legend.
    const layout = { ...plot.layout, showlegend: plot.data.length > 1 };
    const height = Math.max(plot.clientHeight, 240);
    const options = { format: "svg", width: WIDTH, height, imageDataOnly: true };
    const image = await window.Plotly.toImage({ data: plot.data, layout }, options);
    const chart = new DOMParser().parseFromString(image, "image/svg+xml").documentElement;
    parts.push(shape("g", { transform: `translate(${MARGIN} ${y + 6})` }, chart));
    y += height + 14;
  }
  for (const line of source.match(new RegExp(`.{1,${CAPTION_CHARACTERS}}(\\s|$)|\\S+`, "gu")) ?? []) write(line, 10.5);
  const paper = shape("rect", { width: "100%", height: "100%", fill: "#fff" });
  const size = { width: WIDTH + 2 * MARGIN, height: Math.ceil(y + MARGIN) };
  const figure = shape("svg", { ...size, "font-family": "system-ui, sans-serif", fill: "#23272e" }, paper, ...parts);
  return new Blob([new XMLSerializer().serializeToString(figure)], { type: "image/svg+xml" });
}
