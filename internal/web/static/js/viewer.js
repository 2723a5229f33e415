/** @import { Point } from "./types.js" */
/** @import { Scene } from "./scene.js" */

/** How far the pointer may stray in a click, in pixels. */
const slack = 4;
/** A glide is painted at this interval, in milliseconds, which leaves the processor to the run. */
const frameTime = 1000 / 36;
/** A scene with more line ends than this is too slow to paint in every frame. */
const heavy = 100_000;
/** How long after the last pan or zoom a heavy scene is painted again, in milliseconds. */
const rest = 150;

/**
 * Shows a scene, with pan and zoom, and glides from each scene of a run to the next. A heavy
 * scene does not glide, and during a pan or zoom its last picture is only moved and stretched.
 */
export class Viewer {
  /** @type {Scene | null} */
  scene = null;
  /** @type {(viewer: Viewer, scene: Scene) => void} */
  paint = () => {};
  /** Paints what follows the pointer, on a canvas of its own. @type {((viewer: Viewer, context: CanvasRenderingContext2D) => void) | null} */
  mark = null;
  /** @type {(p: Point) => void} */
  onClick = () => {};
  /** @type {(p: Point | null) => void} */
  onHover = () => {};
  /** Where each of the scene's points is on the canvas, while it is painted. */
  screen = new Float32Array();
  width = 0;
  height = 0;

  // The middle of the canvas, as shares of the scene's size, and how many times larger than a fit it is shown.
  #centre = { x: 0.5, y: 0.5 };
  #zoom = 1;
  #glide = { start: 0, duration: 1, fromWidth: 0, fromHeight: 0, share: 1 };
  #frame = 0;
  #due = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travel = 0;
  /** The axes of the picture on the canvas, or null if it must be painted again. @type {{x: number, origin: Point} | null} */
  #painted = null;
  #resting = 0;

  /** @param {HTMLElement} pane holds the scene's canvas, and may hold one for marks after it */
  constructor(pane) {
    const canvases = pane.querySelectorAll("canvas");
    this.canvas = canvases[0];
    this.marks = canvases[1];
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.sizes = new ResizeObserver(() => this.redraw());
    this.sizes.observe(pane);
    pane.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), offset(event));
    }, { passive: false });
    pane.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pane.setPointerCapture(event.pointerId);
      this.#travel = this.#pointers.size ? Infinity : 0;
      this.#pointers.set(event.pointerId, offset(event));
    });
    pane.addEventListener("pointermove", (event) => this.#move(event));
    pane.addEventListener("pointerup", (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#travel <= slack) this.onClick(this.toScene(offset(event)));
    });
    pane.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    pane.addEventListener("pointerleave", () => this.onHover(null));
  }

  close() {
    this.sizes.disconnect();
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#resting);
  }

  /** @param {Scene} scene */
  show(scene) {
    const [now, before] = [performance.now(), this.scene ?? scene];
    // A glide outlasts the usual wait for the next scene a little, so that movement never halts.
    const duration = Math.min(1.5 * (now - this.#glide.start) + 1, 1500);
    this.#glide = { start: now, duration, fromWidth: before.width, fromHeight: before.height, share: scene.from && scene.lines.length <= heavy ? 0 : 1 };
    this.scene = scene;
    this.redraw();
  }

  redraw() {
    this.#painted = null;
    this.redrawMarks();
  }

  redrawMarks() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  fit() {
    [this.#centre, this.#zoom] = [{ x: 0.5, y: 0.5 }, 1];
    this.redraw();
  }

  /**
   * @param {number} factor
   * @param {Point} about a place on the canvas that stays still
   */
  zoomBy(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const fixed = this.toScene(about);
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 0.5), 500);
    const moved = this.toCanvas(fixed);
    this.#pan(about.x - moved.x, about.y - moved.y);
  }

  /**
   * Centres on a point, as far as the scene's border allows, and near enough that the canvas spans no more than the given length.
   * @param {Point} p
   * @param {number} span
   */
  focus(p, span) {
    const size = this.#size();
    this.#zoom *= Math.max(1, Math.min(this.width, this.height) / span / this.scale);
    /** @type {(at: number, length: number, pixels: number) => number} */
    const within = (at, length, pixels) => {
      const margin = Math.min((pixels / 2 - 64) / this.scale / length, 0.5);
      return Math.min(Math.max(at / length, margin), 1 - margin);
    };
    this.#centre = { x: within(p.x, size.x, this.width), y: within(p.y, size.y, this.height) };
    this.redraw();
  }

  /** Pixels for each unit of the scene. */
  get scale() {
    const size = this.#size();
    const margin = this.scene?.kind === "frame" ? 24 : 90;
    return this.#zoom * Math.max(Math.min((this.width - 32) / size.x, (this.height - margin) / size.y), 1e-30);
  }

  /** @param {Point} p */
  toCanvas(p) {
    const { origin, x, y } = this.#axes();
    return { x: origin.x + x * p.x, y: origin.y + y * p.y };
  }

  /** @param {Point} p */
  toScene(p) {
    const { origin, x, y } = this.#axes();
    return { x: (p.x - origin.x) / x, y: (p.y - origin.y) / y };
  }

  #size() {
    const { fromWidth, fromHeight, share } = this.#glide;
    const { width = 1, height = 1 } = this.scene ?? {};
    const least = 1e-6 * Math.max(width, height) || 1;
    return { x: Math.max(fromWidth + share * (width - fromWidth), least), y: Math.max(fromHeight + share * (height - fromHeight), least) };
  }

  #axes() {
    const [size, x] = [this.#size(), this.scale];
    const y = this.scene?.kind === "frame" ? x : -x;
    return { x, y, origin: { x: this.width / 2 - x * this.#centre.x * size.x, y: this.height / 2 - y * this.#centre.y * size.y } };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #pan(dx, dy) {
    const [size, { x, y }] = [this.#size(), this.#axes()];
    this.#centre = { x: this.#centre.x - dx / x / size.x, y: this.#centre.y - dy / y / size.y };
    this.onHover(null);
    if (!this.scene || this.scene.lines.length <= heavy) return this.redraw();
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.redraw(), rest);
    this.redrawMarks();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), offset(event)];
    if (!from) return this.onHover(this.toScene(to));
    const other = [...this.#pointers.values()].find((p) => p !== from);
    this.#pointers.set(event.pointerId, to);
    this.#travel += distance(from, to);
    if (other) this.zoomBy(distance(to, other) / distance(from, other) || 1, other);
    else this.#pan(to.x - from.x, to.y - from.y);
  }

  #draw() {
    const { canvas, marks, scene } = this;
    this.#frame = 0;
    if (!scene || !canvas.clientWidth) return;
    const now = performance.now();
    if (this.#glide.share < 1) {
      if (now < this.#due) return this.redraw();
      this.#due = Math.min(Math.max(this.#due + frameTime, now), now + frameTime);
      this.#glide.share = Math.min((now - this.#glide.start) / this.#glide.duration, 1);
    }
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    const axes = this.#axes();
    if (!this.#painted) {
      this.#project(scene);
      this.#repaint(canvas, () => this.paint(this, scene));
      this.#painted = axes;
    }
    const [stretch, was, is] = [axes.x / this.#painted.x, this.#painted.origin, axes.origin];
    canvas.style.transform = `matrix(${stretch}, 0, 0, ${stretch}, ${is.x - stretch * was.x}, ${is.y - stretch * was.y})`;
    if (marks) this.#repaint(marks, (context) => this.mark?.(this, context));
    if (this.#glide.share < 1) this.redraw();
  }

  /** @param {Scene} scene */
  #project({ points: to, from: before }) {
    const [{ origin, x, y }, { share }, from] = [this.#axes(), this.#glide, before ?? to];
    if (this.screen.length !== to.length) this.screen = new Float32Array(to.length);
    for (let i = 0; i < to.length; i += 2) {
      this.screen[i] = origin.x + x * (from[i] + share * (to[i] - from[i]));
      this.screen[i + 1] = origin.y + y * (from[i + 1] + share * (to[i + 1] - from[i + 1]));
    }
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(context: CanvasRenderingContext2D) => void} paint
   */
  #repaint(canvas, paint) {
    const [width, height] = [Math.round(this.width * devicePixelRatio), Math.round(this.height * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.save();
    context.clearRect(0, 0, width, height);
    context.scale(devicePixelRatio, devicePixelRatio);
    paint(context);
    context.restore();
  }
}

/** @param {MouseEvent} event */
const offset = (event) => ({ x: event.offsetX, y: event.offsetY });

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
