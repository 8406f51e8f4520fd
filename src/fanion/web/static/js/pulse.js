// Asks every two seconds whether anything has changed, and refreshes each minute for the countdowns.
import { isBusy, isStale, refresh, setOffline } from "./page.js";

const PERIOD = 2000;
const COUNTDOWN = 60000;
let shownAt = Date.now();
let asking = false;

async function ask() {
  const { pulse, pulseUrl } = document.getElementById("app").dataset;
  if (!pulseUrl || document.hidden || asking) return;
  asking = true;
  try {
    const response = await fetch(pulseUrl, { signal: AbortSignal.timeout?.(4 * PERIOD) });
    const changed = response.status === 404 || (response.ok && (await response.text()) !== pulse);
    setOffline(response.status >= 500);
    if (!isBusy() && (changed || isStale() || Date.now() - shownAt > COUNTDOWN)) await refresh();
  } catch {
    setOffline(true);
  }
  asking = false;
}

setInterval(ask, PERIOD);
document.addEventListener("visibilitychange", ask);
document.addEventListener("fanion:shown", () => (shownAt = Date.now()));
