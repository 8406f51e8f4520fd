// Steppers, copy and print buttons, the size of an upload, and the guess at the organiser's time zone.

document.addEventListener("click", ({ target }) => {
  const stepper = target.closest("[data-step]");
  if (stepper) step(stepper.parentElement.querySelector("input"), Number(stepper.dataset.step));
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
  if (target.closest("[data-print]")) print();
});

// The server cuts off a request that is far too large before Fanion can say why.
document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (mostBytes) target.setCustomValidity(target.files[0]?.size > Number(mostBytes) ? tooLarge : "");
  if ("sends" in target.dataset) target.form.requestSubmit();
});

// A row of pages that scrolls sideways starts at the present one.
const centred = new WeakSet();
function centre() {
  for (const current of document.querySelectorAll(".sideways > [aria-current]")) {
    if (centred.has(current)) continue;
    centred.add(current);
    current.parentElement.scrollLeft = current.offsetLeft - (current.parentElement.clientWidth - current.offsetWidth) / 2;
  }
}
centre();
document.addEventListener("fanion:shown", centre);

function step(input, by) {
  const [low, high] = [Number(input.dataset.low), Number(input.dataset.high)];
  input.value = Math.min(high, Math.max(low, (parseInt(input.value, 10) || 0) + by));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

async function copy(button) {
  const input = button.parentElement.querySelector("input, textarea");
  input.select();
  // Over plain HTTP, as in a hall, browsers withhold the clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  button.querySelector("span").textContent = button.dataset.done;
}

const zones = document.querySelector("[data-guess-zone] [name=zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;
