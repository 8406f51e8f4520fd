// Keeps the projector's screen on. Browsers allow it over HTTPS or on the server's own computer, and drop it whenever
// the page is hidden. One that refuses, to save its battery say, is asked again each time that the page changes.
let held = null;

async function keepAwake() {
  if (document.hidden || held || !navigator.wakeLock || !document.querySelector("[data-keep-awake]")) return;
  held = navigator.wakeLock.request("screen");
  try {
    (await held).addEventListener("release", () => (held = null));
  } catch {
    held = null;
  }
}

keepAwake();
document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("fanion:shown", keepAwake);
