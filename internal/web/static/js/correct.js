// The tools for correcting a tracing, and their keys.
import { useEffect, useRef } from "preact/hooks";
import { html } from "./html.js";
import { markOverlay, paintOverlay } from "./overlay.js";
import { Stage } from "./stage.js";

/** @import { Editor, Tool } from "./editor.js" */
/** @import { Viewer } from "./viewer.js" */

/** @type {[tool: Tool, label: string, key: string, hints: string[]][]} */
const tools = [
  ["select", "Select", "S", []],
  ["add", "Add edge", "A", ["Click where the edge starts: a junction, an edge or the border", "Click where it ends"]],
  ["merge", "Merge", "M", ["Click a junction", "Click the junction to merge it with"]],
];

/**
 * Listens for the editor's keys while its view is shown.
 * @param {Editor} editor
 * @param {boolean} active
 */
export function useKeys(editor, active) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (!editor.open || event.altKey || (event.target instanceof Element && event.target.matches("input:not([type=file]), select, textarea"))) return;
    const [next, previous, remove] = [() => editor.step(1), () => editor.step(-1), () => editor.decide(false)];
    const viewer = editor.viewer.current;
    /** @type {Record<string, () => unknown>} */
    const actions = event.ctrlKey || event.metaKey
      ? { z: () => editor.travel(event.shiftKey ? "redo" : "undo"), y: () => editor.travel("redo") }
      : {
        n: next, arrowright: next, p: previous, arrowleft: previous,
        k: () => editor.decide(true), x: remove, delete: remove, backspace: remove,
        h: editor.toggleHidden, escape: () => editor.useTool("select"),
        "+": () => viewer?.zoomBy(1.5), "=": () => viewer?.zoomBy(1.5), "-": () => viewer?.zoomBy(1 / 1.5), 0: () => viewer?.fit(),
        ...Object.fromEntries(tools.map(([tool, , key]) => [key.toLowerCase(), () => editor.useTool(tool)])),
      };
    const key = event.key.toLowerCase();
    if (!Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key]();
  }
  useEffect(() => {
    if (active) addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [active]);
}

/**
 * The toolbar, and the tracing over its image.
 * @param {{editor: Editor, open: NonNullable<Editor["open"]>}} props
 */
export function Bench({ editor, open: { tracing, scene } }) {
  const image = useRef(/** @type {HTMLImageElement | null} */ (null));
  useEffect(() => {
    if (!tracing.image) return;
    const loading = Object.assign(new Image(), { src: tracing.image });
    loading.decode().then(() => editor.inTurn(() => (image.current = loading)), () => editor.onError("The browser cannot show an image this large."));
  }, [tracing.image]);

  /** @type {Pick<Viewer, "paint" | "mark" | "onClick" | "onHover">} */
  const handlers = {
    paint: (viewer, scene) => paintOverlay(viewer, scene, image.current, editor),
    mark: (viewer, context) => markOverlay(viewer, context, editor),
    onClick: editor.click,
    onHover: editor.hover,
  };
  const hint = tools.find(([tool]) => tool === editor.tool)?.[3][editor.first ? 1 : 0];
  return html`
    <div class="toolbar">
      ${tools.map(([tool, label, key]) => html`
        <button name=${tool} aria-pressed=${editor.tool === tool} onClick=${() => editor.useTool(tool)}>${label}<kbd>${key}</kbd></button>`)}
      <button name="hide" title="Show the bare image" aria-pressed=${editor.hidden} onClick=${editor.toggleHidden}>Hide<kbd>H</kbd></button>
      <button name="undo" class="apart" title="Ctrl+Z" disabled=${!tracing.canUndo} onClick=${() => editor.travel("undo")}>Undo</button>
      <button name="redo" title="Ctrl+Shift+Z" disabled=${!tracing.canRedo} onClick=${() => editor.travel("redo")}>Redo</button>
    </div>
    <${Stage} viewer=${editor.viewer} scene=${scene} look=${hint ? "dark aiming" : "dark"} handlers=${handlers}>
      ${hint && html`<div class="hint">${hint}</div>`}
      <div class="key"><span><i />edge</span><span><i class="doubtful" />doubtful</span><span><i class="missing" />nearly an edge</span></div>
    <//>`;
}

/**
 * Steps through the doubts, and settles the chosen edge.
 * @param {{editor: Editor, open: NonNullable<Editor["open"]>}} props
 */
export function Review({ editor, open: { doubts } }) {
  const { chosen, place } = editor;
  const count = `${doubts.length} ${doubts.length === 1 ? "edge" : "edges"} in doubt`;
  const what = chosen?.missing ? "Nearly an edge" : place < 0 ? "Edge" : "Doubtful edge";
  return html`
    <section class="group card" id="review">
      <strong role="status">${place >= 0 ? `${place + 1} of ${count}` : doubts.length ? count : "No edges in doubt"}</strong>
      <p class="soft">
        ${chosen ? `${what}: confidence ${Math.round(100 * chosen.confidence)}%.` : doubts.length ? "Step through them, or click any edge." : "Click any edge to remove it."}
      </p>
      <div class="row fill">
        <button name="previous" disabled=${!doubts.length} onClick=${() => editor.step(-1)}>Back<kbd>P</kbd></button>
        <button name="next" disabled=${!doubts.length} onClick=${() => editor.step(1)}>Next<kbd>N</kbd></button>
      </div>
      <div class="row fill">
        <button name="keep" disabled=${place < 0} onClick=${() => editor.decide(true)}>${chosen?.missing ? "Add" : "Keep"}<kbd>K</kbd></button>
        <button name="remove" disabled=${!chosen} onClick=${() => editor.decide(false)}>${chosen?.missing ? "Reject" : "Remove"}<kbd>X</kbd></button>
      </div>
    </section>`;
}
