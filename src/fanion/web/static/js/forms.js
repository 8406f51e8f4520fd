// Live forms preview as they are filled in. Without scripts they still work, one round trip at a time.
import { act, currentToken, edited, refresh, save, send, visit } from "./page.js";

const TYPING_PAUSE = 250;
const SLOW_REPLY = 5000;
const DOUBLE_TAP = 500;
const sentAt = new WeakMap();
let pause;
let removedAt = -Infinity;

document.addEventListener("input", ({ target }) => {
  if (!target.closest("form[data-live]")) return;
  edited();
  clearTimeout(pause);
  pause = setTimeout(refresh, target.matches("select, [type=radio], [type=checkbox], [type=file]") ? 0 : TYPING_PAUSE);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const token = form.elements.csrfmiddlewaretoken;
  if (token) token.value = currentToken() ?? token.value;
  if (event.submitter?.matches("[data-download], [formtarget]")) return;
  if (form.matches("[data-save]")) {
    event.preventDefault();
    await save(form, event.submitter);
    document.querySelector("[data-save] .problem")?.scrollIntoView({ block: "nearest" });
    return;
  }
  if (!form.matches("[data-live], [data-fetch]")) {
    // A plain form is sent once, however slow the reply.
    if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < SLOW_REPLY) event.preventDefault();
    else sentAt.set(form, event.timeStamp);
    return;
  }
  event.preventDefault();
  clearTimeout(pause);
  const button = event.submitter;
  if (button?.name === "_confirm") {
    await send(form);
    const fault = document.querySelector("[aria-invalid=true], [data-fault]");
    unfold(fault);
    fault?.scrollIntoView({ block: "center" });
  } else if ((await act(button?.value ?? "preview")) && button?.value.startsWith("add:")) {
    const row = document.getElementById(`add-${button.value.slice(4)}`)?.previousElementSibling;
    unfold(row);
    row?.scrollIntoView({ block: "nearest" });
    row?.querySelector("input:not([type=hidden]), select, textarea")?.focus({ preventScroll: true });
  }
});

function unfold(element) {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

document.addEventListener("click", (event) => {
  // The second half of a double tap must not press the same button again, or the one that has taken its place.
  if (event.detail > 1 && event.target.closest(".btn, form:not([data-live], [data-replay]) button")) return event.preventDefault();
  // Not every phone counts taps, and a removed row's place is at once taken by another button, so time decides here.
  const rowButton = event.detail > 0 && event.target.closest("[value^='remove:'], [value=restore], form [name=remove].close");
  if (rowButton) {
    if (event.timeStamp - removedAt < DOUBLE_TAP) return event.preventDefault();
    removedAt = event.timeStamp;
  }
  // The links that are followed most fetch their page, which spares a phone from starting the styles and scripts anew.
  const link = event.target.closest("a[data-visit]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    clearTimeout(pause);
    visit(link.href);
  }
});

// What was made in another tab, such as a map, is offered on coming back.
document.addEventListener("visibilitychange", () => !document.hidden && document.querySelector("[data-on-return]") && refresh());
