// Brings a picker of the builder into view when it opens, with the cursor in its box.
let shown = null;

function follow() {
  const picker = document.querySelector(".picker");
  if (picker && picker.id !== shown) {
    const box = picker.querySelector("#typed:not([type=file])");
    // A phone's keyboard would hide the options, so it comes up only where typing is the one way.
    const wanted = matchMedia("(pointer: fine)").matches || !picker.querySelector("ul, .stepper, [type=date]");
    if (box && wanted) {
      box.focus({ preventScroll: true });
      if (box.matches("input")) box.select();
    }
    picker.scrollIntoView({ block: "nearest" });
  }
  shown = picker?.id;
}
follow();
document.addEventListener("fanion:shown", follow);
