// Which part of the map is on screen: a centre in map units, and pixels per unit. It lasts as long as the tab.

const LEGIBLE = 0.6; // Below this a hex is too small for a thumb, so a phone starts closer in.
const CLOSE = 0.85;
const CLOSEST = 3;
const MARGIN = 48;

const numbers = (text) => text.split(/[ ,]/).map(Number);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Camera {
  constructor(svg) {
    this.svg = svg;
    [this.left, this.top, this.width, this.height] = numbers(svg.dataset.extent);
    this.key = `camera:${svg.dataset.camera}`;
    Object.assign(this, JSON.parse(sessionStorage.getItem(this.key)) ?? this.opening());
  }

  get whole() {
    return Math.min(this.svg.clientWidth / this.width, this.svg.clientHeight / this.height);
  }

  // A scale of 0 means the whole map, whatever the room for it.
  get scale() {
    return Math.max(this.zoom, this.whole);
  }

  opening() {
    const [x, y] = numbers(this.svg.dataset.focus || "0,0");
    return { x, y, zoom: this.svg.dataset.focus && this.whole < LEGIBLE ? CLOSE : 0 };
  }

  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.apply();
  }

  /** Keeps the point under (clientX, clientY) where it is. */
  magnify(factor, clientX, clientY) {
    const box = this.svg.getBoundingClientRect();
    const right = clientX === undefined ? 0 : clientX - box.left - box.width / 2;
    const down = clientY === undefined ? 0 : clientY - box.top - box.height / 2;
    const before = this.scale;
    this.zoom = before * factor <= this.whole ? 0 : Math.min(before * factor, CLOSEST);
    this.x += right / before - right / this.scale;
    this.y += down / before - down / this.scale;
    this.apply();
  }

  /** Pans as little as it takes to show a point. */
  reveal(point) {
    const [x, y] = numbers(point);
    const across = Math.max(0, this.svg.clientWidth / this.scale / 2 - MARGIN);
    const down = Math.max(0, this.svg.clientHeight / this.scale / 2 - MARGIN);
    this.x = clamp(this.x, x - across, x + across);
    this.y = clamp(this.y, y - down, y + down);
    this.apply();
  }

  apply() {
    if (!this.whole) return;
    const [width, height] = [this.svg.clientWidth / this.scale, this.svg.clientHeight / this.scale];
    const within = (at, start, length, seen) => (seen >= length ? start + length / 2 : clamp(at, start + seen / 2, start + length - seen / 2));
    this.x = within(this.x, this.left, this.width, width);
    this.y = within(this.y, this.top, this.height, height);
    this.svg.setAttribute("viewBox", [this.x - width / 2, this.y - height / 2, width, height].map((n) => n.toFixed(1)).join(" "));
    sessionStorage.setItem(this.key, JSON.stringify({ x: this.x, y: this.y, zoom: this.zoom }));
  }
}
