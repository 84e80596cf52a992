// Scrubbing or playing through a series of periods. Its place is the address's `step`.
import { change, onShown, shown } from "../shared/address.mjs";
import { element, find } from "../shared/dom.mjs";
import { periods } from "../shared/periods.mjs";

const STEP_MS = 1300;
const button = element("button", { type: "button", className: "quiet" }, "Play");
const slider = element("input", { type: "range", min: "0", ariaLabel: "Period shown" });
const label = element("output", {});
let playing = 0;
/** The step that playing went to last. Any other was the reader's own move. */
let played = 0;

/** @param {number} step */
const scrubTo = (step) => change({ step: step || null }, false);

function stop() {
  clearInterval(playing);
  playing = 0;
  button.textContent = "Play";
}

function advance() {
  played = (slider.valueAsNumber + 1) % (periods.length + 1);
  if (!played) stop();
  scrubTo(played);
}

function play() {
  if (playing) return stop();
  playing = setInterval(advance, STEP_MS);
  button.textContent = "Pause";
  played = 1;
  scrubTo(played);
}

function showScrubber() {
  const step = Number(shown.get("step"));
  if (step && (step > periods.length || periods.length < 3)) return scrubTo(0);
  if (step !== played) stop();
  slider.max = `${periods.length}`;
  slider.valueAsNumber = step;
  slider.ariaValueText = label.value = periods[step - 1]?.label ?? "All periods";
}

export function startScrubber() {
  button.onclick = play;
  slider.oninput = () => scrubTo(slider.valueAsNumber);
  find("#scrubber").append(button, slider, label);
  onShown.push(showScrubber);
}
