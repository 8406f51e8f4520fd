// The plan of a table: a tap chooses a part of it, and a tap or drag sets a point.
import { act, edited, refresh, visit } from "./page.js";

let dragged;

/** Returns where the pointer is, in cm from the near left corner. */
function spotOf(plan, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plan.getScreenCTM().inverse());
  return [Math.round(x / plan.dataset.scale), Math.round(plan.dataset.depth - y / plan.dataset.scale)];
}

function nearest(plan, [x, y]) {
  const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
  const spots = JSON.parse(plan.dataset.boxes).map(([left, near, right, far]) => [clamp(x, left, right), clamp(y, near, far)]);
  return spots.reduce((best, spot) => (Math.hypot(spot[0] - x, spot[1] - y) < Math.hypot(best[0] - x, best[1] - y) ? spot : best));
}

/** Moves the piece with the finger. The server redraws it, with its distances, when the finger lifts. */
function follow(event) {
  const plan = dragged;
  const [x, y] = nearest(plan, spotOf(plan, event));
  const piece = plan.querySelector("#held").firstElementChild;
  const { e: left, f: top } = piece.transform.baseVal.getItem(0).matrix;
  piece.parentElement.setAttribute("transform", `translate(${x * plan.dataset.scale - left} ${(plan.dataset.depth - y) * plan.dataset.scale - top})`);
  plan.querySelector("#rulers").setAttribute("opacity", "0");
  document.getElementsByName(plan.dataset.field).forEach((input, axis) => (input.value = [x, y][axis]));
  edited();
}

document.addEventListener("pointerdown", (event) => {
  const plan = event.target.closest("#plan");
  if (!plan?.dataset.boxes) return;
  dragged = plan;
  follow(event);
});

document.addEventListener("pointermove", (event) => dragged && follow(event));

for (const lifted of ["pointerup", "pointercancel"]) {
  document.addEventListener(lifted, () => {
    if (dragged) refresh();
    dragged = null;
  });
}

function choose(tract, spot) {
  const { link, place } = tract.dataset;
  return link ? visit(spot ? `${link}&spot=${spot}` : link) : act(`tap:${place}`);
}

document.addEventListener("click", (event) => {
  const tract = event.target.closest(".tract");
  if (tract) choose(tract, event.detail && spotOf(tract.ownerSVGElement, event));
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".tract") || (event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  choose(event.target);
});
