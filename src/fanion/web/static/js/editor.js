// The map editor's strokes. One finger paints, or drags the picture; two, or the right button, are left to the camera.
import { act } from "./page.js";

let stroke = null;

const tool = () => document.querySelector("#editor [name=_tool]:checked")?.value;
const drawing = (event) => tool() && tool() !== "select" && event.target.closest?.("#map");
const onPaper = (svg, event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

/** Adds every place on the way to the stroke, however fast the hand went. */
function extend({ clientX, clientY }) {
  const { x, y } = stroke.last;
  const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / 6) || 1;
  for (let n = 1; n <= steps; n += 1) {
    const target = document.elementFromPoint(x + ((clientX - x) * n) / steps, y + ((clientY - y) * n) / steps)?.closest(".target");
    if (target) stroke.places.add(target.dataset.place);
    target?.classList.add("stroked");
  }
  stroke.last = { x: clientX, y: clientY };
}

function dragPicture(event) {
  const { x, y } = onPaper(stroke.svg, event);
  stroke.moved = [x - stroke.from.x, y - stroke.from.y].map(Math.round);
  stroke.svg.querySelector(".backdrop")?.setAttribute("transform", `translate(${stroke.moved})`);
}

function abandon() {
  for (const target of document.querySelectorAll(".stroked")) target.classList.remove("stroked");
  stroke?.svg.querySelector(".backdrop")?.removeAttribute("transform");
  stroke = null;
}

const early = (type, listener) => addEventListener(type, listener, { capture: true });

early("pointerdown", (event) => {
  const svg = drawing(event);
  if (!event.isPrimary) return abandon();
  if (!svg || event.button) return;
  stroke = { svg, tool: tool(), places: new Set(), from: onPaper(svg, event), last: { x: event.clientX, y: event.clientY } };
  if (stroke.tool !== "picture") extend(event);
});

early("pointermove", (event) => {
  if (!stroke) return;
  event.stopPropagation();
  (stroke.tool === "picture" ? dragPicture : extend)(event);
});

early("pointerup", () => {
  if (stroke?.moved) act(`picture:${stroke.moved}`);
  else if (stroke?.places.size) act(`stroke:${stroke.tool}:${[...stroke.places]}`);
  stroke = null;
});

early("pointercancel", abandon);
early("click", (event) => event.detail && drawing(event) && event.stopPropagation());
early("contextmenu", (event) => drawing(event) && event.preventDefault());

document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!tool() || (key !== "z" && key !== "y") || event.target.matches("input:not([type=radio], [type=checkbox]), textarea")) return;
  event.preventDefault();
  act(key === "y" || event.shiftKey ? "redo" : "undo");
});
