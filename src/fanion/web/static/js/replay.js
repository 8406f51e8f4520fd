// The replay's slider. One request is out at a time, and the next asks for wherever the thumb has got to.
import { visit } from "./page.js";

const PACE = 700;
const form = () => document.querySelector("[data-replay]");
let following = false;

async function follow() {
  if (following) return;
  following = true;
  for (let shown; form() && shown !== form().step.value; ) {
    shown = form().step.value;
    await visit(`${form().action}?step=${shown}`);
  }
  following = false;
}

async function play(button) {
  const slider = form().step;
  const playing = () => button.isConnected && button.getAttribute("aria-pressed") === "true";
  const run = (button.run = Symbol());
  button.setAttribute("aria-pressed", !playing());
  for (let step = (slider.valueAsNumber % slider.max) + 1; playing() && button.run === run; step = slider.valueAsNumber + 1) {
    slider.value = step;
    await Promise.all([follow(), new Promise((done) => setTimeout(done, PACE))]);
    if (slider.value === slider.max) button.setAttribute("aria-pressed", false);
  }
}

document.addEventListener("input", ({ target }) => target.closest("[data-replay]") && follow());
document.addEventListener("click", ({ target }) => target.closest("[data-play]") && play(target.closest("[data-play]")));
