// Paints scenes on a viewer's canvas.
import { fillRings } from "./fill.js";

/** @import { Scene } from "./scene.js" */
/** @import { Viewer } from "./viewer.js" */

/** Paths are drawn in batches of this many shapes, since the cost of one path grows faster than its length. */
const batch = 200;

/**
 * Adds to the path the points whose count stands at list[start], unless they lie far off the canvas.
 * @param {Viewer} viewer
 * @param {Int32Array} list
 * @param {number} start
 */
function follow({ context, screen, width, height }, list, start) {
  const end = start + list[start];
  let outside = 15; // a bit for each side of the canvas beyond which all the points lie
  for (let i = start + 1; i <= end && outside; i++) {
    const x = screen[2 * list[i]], y = screen[2 * list[i] + 1];
    outside &= (x < 0 ? 1 : x > width ? 2 : 0) | (y < 0 ? 4 : y > height ? 8 : 0);
  }
  if (outside) return;
  context.moveTo(screen[2 * list[start + 1]], screen[2 * list[start + 1] + 1]);
  for (let i = start + 2; i <= end; i++) context.lineTo(screen[2 * list[i]], screen[2 * list[i] + 1]);
}

/**
 * @param {Viewer} viewer
 * @param {Scene} scene
 * @param {string} color
 * @param {number} width
 * @param {(edge: number) => boolean} [chosen]
 */
export function strokeEdges(viewer, { lines, lineStarts }, color, width, chosen) {
  const { context } = viewer;
  Object.assign(context, { strokeStyle: color, lineWidth: width, lineJoin: "bevel" });
  for (let first = 0; first < lineStarts.length; first += batch) {
    context.beginPath();
    for (let edge = first; edge < Math.min(first + batch, lineStarts.length); edge++) {
      if (!chosen || chosen(edge)) follow(viewer, lines, lineStarts[edge]);
    }
    context.stroke();
  }
}

/**
 * @param {Viewer} viewer
 * @param {Scene} scene
 * @param {string} color
 * @param {(node: number) => number} radius
 */
export function dotNodes({ context, screen, width, height }, scene, color, radius) {
  context.fillStyle = color;
  for (let v = 0; v < scene.nodes; v++) {
    const x = screen[2 * v], y = screen[2 * v + 1], r = radius(v);
    if (r <= 0 || x < -r || y < -r || x > width + r || y > height + r) continue;
    if (r < 2) {
      context.fillRect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r); // at this size a square looks round, and is far quicker
    } else {
      context.beginPath();
      context.arc(x, y, r, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

/**
 * Returns the usual distance between nodes, in the scene's unit.
 * @param {Scene} scene
 */
export const spacingOf = ({ width, height, nodes }) => Math.sqrt((width * height) / (nodes + 1)) || Math.max(width, height, 1) / (nodes + 1);

/**
 * Returns the scene's rectangle on the canvas.
 * @param {Viewer} viewer
 * @param {Scene} scene
 * @returns {[number, number, number, number]}
 */
export function frameOf(viewer, scene) {
  const [a, b] = [viewer.toCanvas({ x: 0, y: 0 }), viewer.toCanvas({ x: scene.width, y: scene.height })];
  return [a.x, Math.min(a.y, b.y), b.x - a.x, Math.abs(b.y - a.y)];
}

/**
 * Estimates how many times over a graph's edges cover each pixel of it.
 * @param {Viewer} viewer
 * @param {Scene} scene
 */
function coverOf({ screen, scale }, scene) {
  const { lines, lineStarts } = scene;
  const stride = Math.ceil(lineStarts.length / 1000);
  let length = 0;
  for (let edge = 0; edge < lineStarts.length; edge += stride) {
    const a = 2 * lines[lineStarts[edge] + 1], b = 2 * lines[lineStarts[edge] + 2];
    length += stride * Math.hypot(screen[a] - screen[b], screen[a + 1] - screen[b + 1]);
  }
  return length / (scene.nodes * (spacingOf(scene) * scale) ** 2 || 1);
}

/**
 * Paints nodes and links. The more the links crowd, the paler they are, so that nodes and names stand out.
 * @param {Viewer} viewer
 * @param {Scene} scene
 */
function paintGraph(viewer, scene) {
  const { context, screen, width, height } = viewer;
  const [spacing, cover] = [spacingOf(scene) * viewer.scale, coverOf(viewer, scene)];
  const pale = 105 * Math.min(cover / 2, 1); // a canvas rounds very faint lines away, so they lighten too
  const ink = `rgb(${70 + pale} ${85 + pale} ${100 + pale} / ${Math.min(Math.max(0.25 / Math.sqrt(cover), 0.15), 0.6)})`;
  strokeEdges(viewer, scene, ink, 1 / devicePixelRatio); // lines up to this width are drawn many times faster
  const [unit, mean] = [Math.min(Math.max(spacing / 8, 0.5), 5), Math.max((2 * scene.lineStarts.length) / scene.nodes, 1)];
  /** @param {number} v */
  const radius = (v) => unit * Math.min(0.5 + 0.5 * Math.sqrt(scene.degrees[v] / mean), 4);
  dotNodes(viewer, scene, "#0072b2", radius);
  if (spacing <= 60) return;
  Object.assign(context, { fillStyle: "#1c2329", font: "12px system-ui, sans-serif", textAlign: "center" });
  scene.names?.forEach((name, v) => {
    const x = screen[2 * v], y = screen[2 * v + 1];
    if (x > 0 && y > 0 && x < width && y < height) context.fillText(name.slice(0, 24), x, y - radius(v) - 4);
  });
}

/**
 * Paints a planar network with its rings coloured by size, and any other as nodes and links.
 * @param {Viewer} viewer
 * @param {Scene} scene
 * @param {string[]} ringColors
 */
export function paintNetwork(viewer, scene, ringColors) {
  if (scene.kind === "graph") return paintGraph(viewer, scene);
  const [{ context }, spacing] = [viewer, spacingOf(scene) * viewer.scale];
  if (scene.kind === "torus") {
    context.beginPath();
    const [x, y, width, height] = frameOf(viewer, scene).map(Math.round); // whole pixels clip fastest
    context.rect(x, y, width, height);
    context.clip();
  }
  const opacity = Math.min(spacing / 9, 0.9);
  if (spacing < 24) return fillRings(viewer, scene, ringColors, { color: "#1c2329", opacity });
  fillRings(viewer, scene, ringColors);
  strokeEdges(viewer, scene, `rgb(28 35 41 / ${opacity})`, Math.min(spacing / 24, 2.5));
}
