// Which part of the map is on screen: a centre in map units, and pixels per unit. It lasts as long as the tab.

// Pixels from the middle of a place to its edge. Below the first it is too small for a thumb, so a phone starts closer in.
const LEGIBLE = 22;
const CLOSE = 31.5;
const CLOSEST = 3;
const MARGIN = 54;

const numbers = (text) => text.split(/[ ,]/).map(Number);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Camera {
  constructor(svg) {
    this.svg = svg;
    this.extent = svg.dataset.extent;
    [this.left, this.top, this.width, this.height] = numbers(svg.dataset.extent);
    [this.legible, this.close] = [LEGIBLE, CLOSE].map((pixels) => pixels / svg.dataset.radius);
    this.key = `camera:${svg.dataset.camera}:${svg.dataset.extent}`;
    Object.assign(this, JSON.parse(sessionStorage.getItem(this.key)) ?? this.opening());
  }

  get whole() {
    return Math.min(this.svg.clientWidth / this.width, this.svg.clientHeight / this.height);
  }

  get planets() {
    return [...this.svg.querySelectorAll(".close-up")];
  }

  get scale() {
    return Math.max(this.zoom, this.whole);
  }

  opening() {
    const [x, y] = numbers(this.svg.dataset.focus || "0,0");
    return { x, y, planet: null, zoom: this.svg.dataset.focus && !this.planets.length && this.whole < this.legible ? this.close : 0 };
  }

  /** Remembers the view for this tab. Only one that the player chose is worth coming back to. */
  remember() {
    sessionStorage.setItem(this.key, JSON.stringify({ x: this.x, y: this.y, zoom: this.zoom, planet: this.planet }));
  }

  /** Brings all these points into view, at a size fit for a thumb if there is room. */
  frame(points) {
    if (this.planets.length) return this.framePlanets(points);
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => numbers(point)[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const fitting = Math.min(this.svg.clientWidth / (right - left + 2 * MARGIN), this.svg.clientHeight / (bottom - top + 2 * MARGIN));
    if (this.scale < this.legible || this.scale > fitting) {
      Object.assign(this, { x: (left + right) / 2, y: (top + bottom) / 2, zoom: Math.min(fitting, Math.max(this.close, this.scale)) });
    }
    this.reveal(`${left},${top}`);
    this.reveal(`${right},${bottom}`);
  }

  /** Returns the scale at which a planet, with its name, would fill the screen. */
  filling(disc) {
    return Math.min(CLOSEST, this.svg.clientWidth / disc.dataset.across, this.svg.clientHeight / (2 * disc.r.baseVal.value + 16));
  }

  /** Fills the screen with a planet, and goes on doing so as the screen changes size, until the player pans or zooms. */
  fill(disc) {
    this.planet = this.planets.indexOf(disc);
    this.apply();
    this.remember();
  }

  /** Stays on a planet while some of the points are on it, and goes to one that has them all. */
  framePlanets(points) {
    const holds = (disc) => points.map(numbers).some(([x, y]) => Math.hypot(x - disc.cx.baseVal.value, y - disc.cy.baseVal.value) < disc.r.baseVal.value);
    const wanted = this.planets.filter(holds);
    if (wanted.includes(this.planets[this.planet]) || (this.planet === null && !matchMedia("(pointer: coarse)").matches && this.zoom <= this.whole)) return;
    if (wanted.length === 1) this.fill(wanted[0]);
    else this.magnify(0);
  }

  pan(right, down) {
    this.planet = null;
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.apply();
    this.remember();
  }

  /** Zooms, keeping the point under (clientX, clientY) where it is. */
  magnify(factor, clientX, clientY) {
    const box = this.svg.getBoundingClientRect();
    const right = clientX === undefined ? 0 : clientX - box.left - box.width / 2;
    const down = clientY === undefined ? 0 : clientY - box.top - box.height / 2;
    const before = this.scale;
    this.planet = null;
    this.zoom = clamp(before * factor, this.whole, CLOSEST);
    this.x += right / before - right / this.scale;
    this.y += down / before - down / this.scale;
    this.apply();
    this.remember();
  }

  /** Pans as little as it takes to show a point. */
  reveal(point) {
    const [x, y] = numbers(point);
    if (this.planets[this.planet]) return this.framePlanets([point]);
    const across = Math.max(0, this.svg.clientWidth / this.scale / 2 - MARGIN);
    const down = Math.max(0, this.svg.clientHeight / this.scale / 2 - MARGIN);
    this.x = clamp(this.x, x - across, x + across);
    this.y = clamp(this.y, y - down, y + down);
    this.apply();
  }

  apply() {
    if (!this.whole) return;
    const disc = this.planets[this.planet];
    if (disc) Object.assign(this, { x: disc.cx.baseVal.value, y: disc.cy.baseVal.value, zoom: this.filling(disc) });
    this.svg.parentElement.classList.toggle("all-in-view", this.zoom <= this.whole);
    const [width, height] = [this.svg.clientWidth / this.scale, this.svg.clientHeight / this.scale];
    const within = (at, start, length, seen) => (seen >= length ? start + length / 2 : clamp(at, start + seen / 2, start + length - seen / 2));
    this.x = within(this.x, this.left, this.width, width);
    this.y = within(this.y, this.top, this.height, height);
    this.svg.setAttribute("viewBox", [this.x - width / 2, this.y - height / 2, width, height].map((n) => n.toFixed(1)).join(" "));
  }
}
