// Shows how far the server has got with a slow request, such as a correction or an import.

const PERIOD = 600;
const PATIENCE = 100; // How many times to ask about a job that has not begun, as while its file is being sent.
let following = 0;

function show({ doing, done, total }) {
  const banner = document.getElementById("slow-work");
  const bar = banner.querySelector("progress");
  banner.hidden = !doing;
  banner.querySelector("span").textContent = doing ?? "";
  if (done) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

/** Follows this browser's slow job until the returned function is called or, if `untilOver`, until the job ends. */
export function followProgress({ untilOver = false } = {}) {
  const ticket = (following += 1);
  const stop = () => {
    if (ticket !== following) return;
    following += 1;
    show({});
  };
  (async () => {
    for (let idle = 0, begun = false; idle < PATIENCE; ) {
      await new Promise((wake) => setTimeout(wake, PERIOD));
      if (ticket !== following) return;
      const job = await fetch("/progress").then((reply) => reply.json()).catch(() => ({}));
      if (ticket !== following) return;
      if (untilOver && begun && !job.doing) break;
      show(job);
      if (job.doing) begun = true;
      else idle += 1;
    }
    stop();
  })();
  return stop;
}

for (const kind of ["click", "submit"]) {
  const slow = kind === "click" ? "a[data-slow]" : "form[data-slow]";
  document.addEventListener(kind, ({ target }) => target.closest(slow) && followProgress({ untilOver: true }));
}
