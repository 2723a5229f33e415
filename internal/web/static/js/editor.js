// The state of correcting a tracing: the tool, what is chosen, and the edits on their way to the server.
import { useRef, useState } from "preact/hooks";
import { call } from "./api.js";
import { choiceAt, doubtsOf, endAt, endsOf, middleOf, nodeAt } from "./doubts.js";
import { spacingOf } from "./paint.js";
import { unpack } from "./scene.js";

/** @import { Choice } from "./doubts.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Edit, End, Point, Tracing } from "./types.js" */
/** @import { Viewer } from "./viewer.js" */
/** @typedef {"select" | "add" | "merge"} Tool */

/** How near a click must be, in pixels. */
const reach = 12;

/** Its methods take effect in the order in which they are called, so quick typing loses nothing. */
export class Editor {
  /** @type {{tracing: Tracing, scene: Scene, doubts: Choice[]} | null} */
  open = null;
  /** @type {Tool} */
  tool = "select";
  /** @type {Choice | null} */
  chosen = null;
  /** @type {Choice | null} */
  hovered = null;
  /** The first end of the edge or merger being made, and the end under the pointer. @type {End | null} */
  first = null;
  /** @type {End | null} */
  aimed = null;
  hidden = false;
  /** @type {{current: Viewer | null}} */
  viewer = { current: null };
  /** @type {(fault: unknown) => void} */
  onError = () => {};
  onEdit = () => {};

  #queue = Promise.resolve();

  /**
   * @param {number} doubtful
   * @param {() => void} onChange
   */
  constructor(doubtful, onChange) {
    this.doubtful = doubtful;
    this.onChange = onChange;
  }

  /**
   * Runs an action after those before it.
   * @param {() => unknown} action
   */
  inTurn(action) {
    return (this.#queue = this.#queue.then(action).catch((fault) => this.onError(fault)).then(() => {
      this.onChange();
      this.viewer.current?.redraw();
    }));
  }

  /** @param {Tracing | null} tracing */
  load(tracing) {
    const scene = tracing && unpack(tracing.scene);
    this.open = scene && { tracing, scene, doubts: doubtsOf(tracing, scene, this.doubtful) };
    this.chosen = this.hovered = this.first = this.aimed = null;
  }

  /**
   * Shows another tracing, or none.
   * @param {() => Promise<Tracing | null> | Tracing} get
   */
  show = (get) => this.inTurn(async () => this.load(await get()));

  /** @param {Tool} tool */
  useTool = (tool) => this.inTurn(() => Object.assign(this, { tool, chosen: null, hovered: null, first: null, aimed: null }));

  toggleHidden = () => this.inTurn(() => (this.hidden = !this.hidden));

  /** @param {"undo" | "redo"} action */
  travel = (action) => this.inTurn(() => this.#send({ action }));

  /** The place of the chosen edge among the doubts, or −1. */
  get place() {
    return this.chosen && this.open ? this.open.doubts.indexOf(this.chosen) : -1;
  }

  /** @param {1 | -1} by */
  step = (by) => this.inTurn(() => this.#visit(this.place < 0 ? Math.min(by, 0) : this.place + by));

  /**
   * Says whether the chosen edge is real. A doubt that is settled leads on to the next.
   * @param {boolean} real
   */
  decide = (real) => this.inTurn(async () => {
    const { chosen, place, open } = this;
    if (!chosen || !open || (real && place < 0)) return;
    const action = chosen.missing ? (real ? "accept" : "dismiss") : real ? "keep" : "remove";
    await this.#send({ action, item: chosen.item, ends: action === "accept" ? endsOf(open.scene, chosen) : undefined });
    if (place >= 0) this.#visit(place);
  });

  /** @param {Point} p */
  click = (p) => this.inTurn(async () => {
    this.#aim(p);
    const { first, aimed } = this;
    if (this.tool === "select") this.chosen = this.hovered;
    else if (!first || !aimed || (aimed.x === first.x && aimed.y === first.y)) this.first = first ? null : aimed;
    else {
      this.first = null;
      await this.#send({ action: this.tool, ends: [first, aimed] });
    }
  });

  /** @param {Point | null} p */
  hover = (p) => {
    this.#aim(p);
    this.viewer.current?.redrawMarks();
  };

  /**
   * Saves the network, and tells the server that its edits are safe.
   * @param {(tracing: Tracing) => Promise<unknown>} write
   */
  save = (write) => this.inTurn(async () => {
    if (!this.open) return;
    await write(this.open.tracing);
    await this.#send({ action: "saved" });
  });

  /** @param {Point | null} p */
  #aim(p) {
    const [open, viewer] = [this.open, this.viewer.current];
    this.hovered = this.aimed = null;
    if (!p || !open || !viewer) return;
    if (this.tool === "select") this.hovered = choiceAt(open.scene, open.doubts, p, reach / viewer.scale);
    else this.aimed = (this.tool === "add" ? endAt : nodeAt)(open.scene, p, reach / viewer.scale);
  }

  /** @param {number} place */
  #visit(place) {
    if (!this.open?.doubts.length) return;
    const { doubts, scene } = this.open;
    const chosen = doubts[(place + doubts.length) % doubts.length];
    Object.assign(this, { tool: "select", chosen, first: null, aimed: null });
    this.viewer.current?.focus(middleOf(chosen), 12 * spacingOf(scene));
  }

  /** @param {Edit} edit */
  async #send(edit) {
    if (!this.open) return;
    const { id, version } = this.open.tracing;
    this.onEdit();
    try {
      this.load(await call(`tracings/${id}`, "POST", JSON.stringify({ ...edit, version })));
    } catch (fault) {
      /** @type {Tracing} */
      const latest = await call(`tracings/${id}`);
      if (latest.version !== version) this.load(latest);
      throw fault;
    }
  }
}

/**
 * Returns an editor whose changes render the component again.
 * @param {number} doubtful
 */
export function useEditor(doubtful) {
  const [, setChanges] = useState(0);
  const editor = useRef(/** @type {Editor | null} */ (null));
  return (editor.current ??= new Editor(doubtful, () => setChanges((n) => n + 1)));
}
