// Asks for the network that the address wants, draws it, and then lets the rest of the page follow.
import { accept, change, isShown, onRedraw, onShown, refuse, showTab, wanted } from "../shared/address.mjs";
import { Channel } from "../shared/asking.mjs";
import { showValue, watch } from "../shared/controls.mjs";
import { actions, find, findAll, noteLine } from "../shared/dom.mjs";
import { about } from "../shared/page.mjs";
import { showPeriods } from "../shared/periods.mjs";
import { showWords } from "../shared/search.mjs";
import { countOutOfSight, fit, frame, memory, showElements, startCanvas } from "./canvas.mjs";
import { showLegend, startFilters } from "./filters.mjs";
import { showNeighbours } from "./neighbours.mjs";
import { startScrubber } from "./scrubber.mjs";

const SETTLE_MS = 120;

/**
 * What the next picture must forget, and whether a whole address is being opened. Each lasts until one is drawn.
 * @type {{ forget: import("../shared/address.mjs").Forget, whole?: { memory?: object } }}
 */
let next = { forget: null };
/** The settings of the picture on screen. @type {Record<string, any>} */
let settings = {};
let settling = 0;

/** @param {number} threshold */
function veilHistogram(threshold) {
  const veil = find("#histogram-veil");
  veil.style.width = `${Math.min(100, (100 * threshold) / Number(veil.dataset.most))}%`;
}

function showControls() {
  for (const [key, value] of Object.entries(settings)) {
    if (value !== null && findAll(`.control-${key}`).length) showValue(key, value);
  }
  veilHistogram(settings.min_ppmi);
}

/** @param {any} scene @param {any} question */
function draw(scene, { asked }) {
  const isFresh = asked.forget === "all";
  if (next === asked) next = { forget: null };
  showTab(wanted);
  // These take room from the picture, so they come before it is fitted.
  const notes = find("#notes");
  if (scene.notes.length || notes.firstChild) notes.replaceChildren(...scene.notes.map(noteLine));
  find("#scrubber").hidden = scene.periods.length < 3;
  showElements(scene.elements, isFresh);
  if (scene.settings.order !== settings.order) fit(scene.elements); // A step out multiplies the words.
  settings = scene.settings;
  if (isFresh) showWords(scene.address.word);
}

/** What can wait until the hand rests. @param {any} scene @param {string} query */
function settle(scene, query) {
  document.title = `${scene.words.join(", ")} · Lexidrift`;
  showControls();
  showPeriods(scene.periods, scene.ownPeriods, scene.subcorpus);
  showLegend(scene.legend);
  showNeighbours(scene);
  countOutOfSight();
  document.body.classList.remove("busy");
  const dropped = [...new URLSearchParams(query).keys()].filter((key) => !Object.hasOwn(scene.address, key));
  accept({ ...Object.fromEntries(dropped.map((key) => [key, null])), word: scene.address.word });
  find("#refusal").replaceChildren(...scene.problems.map(noteLine));
}

export function startScene() {
  startCanvas();
  startFilters();
  startScrubber();
  const channel = new Channel("scene", find("#refusal"));
  channel.question = () => ({
    query: `${wanted}`,
    frame: frame(),
    memory: next.whole?.memory ?? memory(next.forget),
    mend: Boolean(next.whole),
    asked: next,
  });
  channel.showOutdated = ({ data }, question) => draw(data, question);
  channel.show = ({ data }, question) => {
    if (data.problems.length) channel.failureLine.replaceChildren(...data.problems.map(noteLine));
    draw(data, question);
    settling = setTimeout(() => settle(data, question.query), SETTLE_MS);
  };
  let isRefused = false;
  channel.onState = (state) => {
    if (state !== "answered") document.body.classList.toggle("busy", state === "asking");
    isRefused = state === "refused";
    if (!isRefused || !isShown) return;
    next = { forget: null };
    refuse();
    showControls();
  };
  // A refusal has been read once the reader goes on.
  onShown.push(() => {
    if (!isRefused) return;
    channel.failureLine.replaceChildren();
    showWords(wanted.getAll("word"));
  });

  /** @type {(typeof onRedraw)[number]} */
  const redraw = (forget, whole) => {
    if (forget) next = { forget: next.forget === "all" ? "all" : forget, whole };
    clearTimeout(settling);
    channel.ask();
  };
  onRedraw.push(redraw);
  actions.rearrange = () => redraw("all");
  for (const key of about.rules.drawn) {
    watch(key, (value) => {
      if (key === "min_ppmi") veilHistogram(value);
      change({ [key]: value });
    });
  }
}
