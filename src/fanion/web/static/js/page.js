// Fetches the page anew and morphs it in place, so that focus, scroll, typing and the map's zoom all survive.
// The server renders everything; a live form is posted back with its values, and comes back with its preview.
import { pushAddress, replaceAddress, shownAddress } from "./address.js";
import { followProgress } from "./progress.js";

let newest = 0; // Only the answer to the newest request is shown: an older one would undo what was typed since.
let actions = []; // Buttons pressed whose effect has not been shown yet.
let stale = false; // The form has changed since its preview was shown.
let loading = false;
let sending = false;
let shownPath = location.pathname;

const app = () => document.getElementById("app");
export const liveForm = () => document.querySelector("form[data-live]");
export const isBusy = () => sending || loading;
export const isStale = () => stale;

export function setOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

/** Notes that something was typed, so that any reply on its way is out of date. */
export function edited() {
  newest += 1;
  stale = true;
  loading = false;
}

export function act(action) {
  actions.push(action);
  stale = true;
  return refresh();
}

export function refresh() {
  const form = liveForm();
  if (sending) return Promise.resolve(false);
  if (!form) return load(shownAddress(), null, { holding: hasUnsavedText() });
  const body = new FormData(form);
  for (const input of form.querySelectorAll("[data-on-confirm]")) {
    body.delete(input.name);
    for (const file of input.files) body.append("_unsent", file.name);
  }
  for (const action of actions) body.append("_do", action);
  return load(form.getAttribute("action"), body);
}

export function visit(url) {
  return sending ? Promise.resolve(false) : load(url);
}

/** Confirms a form, once. It first catches the preview up, since a submission echoes the sum that was shown. */
export async function send(form) {
  if (sending) return;
  const about = form.elements._about?.value;
  for (let tries = 0; stale && tries < 3; tries += 1) await refresh();
  if (stale || sending || !form.isConnected || form.elements._about?.value !== about) return;
  const body = new FormData(form);
  body.append("_confirm", "1");
  sending = true;
  await load(form.getAttribute("action"), body);
  sending = false;
}

/** Sends a plain form without leaving the page, so that a network cut or a refusal loses nothing. */
export async function save(form, button) {
  if (sending) return;
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  sending = true;
  await load(form.getAttribute("action"), body, { saved: form });
  sending = false;
}

/** Takes the CSRF token from the cookie, since signing in from another tab replaces it. */
export function currentToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
}

function hasUnsavedText() {
  const inputs = document.querySelectorAll("[data-keep] :is(textarea, input:not([type=hidden]))");
  return [...inputs].some((input) => input.value !== input.defaultValue && !input.matches("[type=checkbox], [type=radio]"));
}

/** Fetches a page and shows it. `holding` says that there is something to lose. `saved` is a plain form being sent. */
async function load(url, body, { holding = Boolean(body), saved = null } = {}) {
  if (body && currentToken()) body.set("csrfmiddlewaretoken", currentToken());
  const ticket = (newest += 1);
  loading = true;
  app().setAttribute("aria-busy", "true");
  let fresh, response;
  let signedOut = false;
  const stopFollowing = followProgress();
  try {
    response = await fetch(url, body ? { method: "POST", body } : {});
    const turnedAway = [403, 404].includes(response.status) || (response.redirected && new URL(response.url).pathname === "/sign-in");
    signedOut = holding && turnedAway;
    const unusable = response.status >= 500 || signedOut;
    if (!unusable) fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // The form stays as it is, and the banner says why nothing happened.
  }
  stopFollowing();
  if (ticket !== newest && !body?.has("_confirm") && !saved) return false;
  loading = false;
  app().removeAttribute("aria-busy");
  const diskFull = response?.status === 507;
  if (body) document.getElementById("disk-full").hidden = !diskFull;
  document.getElementById("signed-out").hidden = !signedOut;
  if (body) document.getElementById("over-limit")?.remove();
  const overLimit = fresh?.getElementById("over-limit");
  if (overLimit) {
    overLimit.hidden = false;
    app().before(overLimit);
    setOffline(false);
    return false;
  }
  setOffline(!diskFull && !signedOut && !fresh?.getElementById("app"));
  if (!fresh?.getElementById("app")) return false;
  [actions, stale] = [[], false];
  if (saved) release(saved, response.redirected);
  show(fresh, new URL(response.url));
  return true;
}

/** Lets the reply take the place of a form that updates leave alone. Chosen files stay until they are saved. */
function release(form, accepted) {
  const kept = form.closest("[data-keep]");
  kept?.removeAttribute("data-keep");
  if (!accepted) return;
  form.reset();
  if (kept?.matches("details")) kept.open = false;
}

function show(fresh, url) {
  const next = fresh.getElementById("app");
  const focused = document.activeElement?.id;
  document.title = fresh.title;
  if (url.pathname === location.pathname) {
    replaceAddress(url.pathname + url.search);
    Idiomorph.morph(app(), next, { callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
    for (const input of document.querySelectorAll("[data-once]")) input.value = "";
  } else {
    pushAddress(url.pathname + url.search);
    shownPath = url.pathname;
    app().replaceWith(next);
    document.getElementById("over-limit")?.remove();
    const onMap = focused?.startsWith("at-") && document.getElementById(focused);
    if (onMap) onMap.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("fanion:shown"));
}

// A plain form that is being filled in is left alone.
function beforeNodeMorphed(old, next) {
  return !(old.hasAttribute?.("data-keep") && old.id === next.id);
}

function beforeAttributeUpdated(name, element) {
  if (name === "open") return element.tagName !== "DETAILS";
  return !(name === "viewBox" && element.id === "map");
}

addEventListener("popstate", () => {
  if (location.pathname !== shownPath) location.reload();
});
