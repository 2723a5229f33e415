// Paints a tracing over its image, in the colours of the library's overlay.
import { dotNodes, frameOf, spacingOf, strokeEdges } from "./paint.js";

/** @import { Editor } from "./editor.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Viewer } from "./viewer.js" */

const colors = { sure: "#00b4f0", doubtful: "#ff9d00", missing: "#ff4fa8" };

/**
 * @param {Viewer} viewer
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} curve
 * @param {string} color
 * @param {number} width
 * @param {boolean} [dashed]
 */
function strokeCurve(viewer, context, curve, color, width, dashed = false) {
  Object.assign(context, { strokeStyle: color, lineWidth: width, lineCap: dashed ? "butt" : "round" });
  context.setLineDash(dashed ? [2 * width, 1.5 * width] : []);
  context.beginPath();
  for (let i = 0; i < curve.length; i += 2) {
    const { x, y } = viewer.toCanvas({ x: curve[i], y: curve[i + 1] });
    context.lineTo(x, y);
  }
  context.stroke();
  context.setLineDash([]);
}

/**
 * Rings a curve, which leaves the image beneath it to be judged.
 * @param {Viewer} viewer
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} curve
 */
function encircle(viewer, context, curve) {
  const [xs, ys] = [0, 1].map((axis) => curve.filter((_, i) => i % 2 === axis));
  const [low, high] = [Math.min, Math.max].map((end) => viewer.toCanvas({ x: end(...xs), y: end(...ys) }));
  context.beginPath();
  context.arc((low.x + high.x) / 2, (low.y + high.y) / 2, Math.hypot(high.x - low.x, high.y - low.y) / 2 + 14, 0, 2 * Math.PI);
  for (const style of [{ strokeStyle: "#0008", lineWidth: 4 }, { strokeStyle: "#fff", lineWidth: 2 }]) Object.assign(context, style).stroke();
}

/**
 * @param {Viewer} viewer
 * @param {Scene} scene
 * @param {HTMLImageElement | null} image
 * @param {Editor} editor
 */
export function paintOverlay(viewer, scene, image, { hidden, open }) {
  const { context } = viewer;
  context.fillStyle = "#262e36";
  if (image) context.drawImage(image, ...frameOf(viewer, scene));
  else context.fillRect(...frameOf(viewer, scene));
  if (hidden || !open) return;

  const spacing = spacingOf(scene) * viewer.scale;
  const pen = spacing < 24 ? 1 / devicePixelRatio : Math.min(spacing / 20, 2);
  const weak = new Set(open.doubts.filter((doubt) => !doubt.missing).map((doubt) => doubt.item));
  strokeEdges(viewer, scene, colors.sure, pen, (edge) => !weak.has(edge));
  for (const { curve, missing } of open.doubts) strokeCurve(viewer, context, curve, missing ? colors.missing : colors.doubtful, pen + 1, missing);
  if (spacing > 12) dotNodes(viewer, scene, colors.sure, (v) => (scene.degrees[v] > 1 ? 1.2 * pen + 0.8 : 0));
}

/**
 * Marks what is chosen, what is under the pointer, and the edge or merger that is being made.
 * @param {Viewer} viewer
 * @param {CanvasRenderingContext2D} context
 * @param {Editor} editor
 */
export function markOverlay(viewer, context, { hidden, doubtful, chosen, hovered, first, aimed }) {
  if (chosen) encircle(viewer, context, chosen.curve);
  if (hidden) return;
  for (const choice of new Set([hovered, chosen])) {
    if (!choice) continue;
    strokeCurve(viewer, context, choice.curve, "#fff7", 9);
    strokeCurve(viewer, context, choice.curve, choice.missing ? colors.missing : choice.confidence < doubtful ? colors.doubtful : colors.sure, 3, choice.missing);
  }
  const ends = [first, aimed].filter((end) => end !== null);
  strokeCurve(viewer, context, ends.flatMap(({ x, y }) => [x, y]), "#fff", 2, true);
  for (const end of ends) {
    const { x, y } = viewer.toCanvas(end);
    context.beginPath();
    context.arc(x, y, 6, 0, 2 * Math.PI);
    context.stroke();
  }
}
