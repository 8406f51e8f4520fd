// Keeps the address bar in step with the page. Safari throws after 100 changes in 30 seconds, so a quick run of them,
// as from the replay's slider, is written once it rests.

const REST = 400;
let unwritten = null;
let changedAt = 0;
let timer;

export const shownAddress = () => unwritten ?? location.pathname + location.search;

export function replaceAddress(address) {
  if (address === shownAddress()) return;
  unwritten = address;
  if (Date.now() - changedAt >= REST) return write();
  changedAt = Date.now();
  clearTimeout(timer);
  timer = setTimeout(write, REST);
}

export function pushAddress(address) {
  write();
  history.pushState(null, "", address);
}

function write() {
  clearTimeout(timer);
  if (unwritten === null) return;
  history.replaceState(null, "", unwritten + location.hash);
  [unwritten, changedAt] = [null, Date.now()];
}

addEventListener("popstate", () => (unwritten = null));
