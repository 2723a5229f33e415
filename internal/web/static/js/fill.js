// Fills rings, and draws crowded edges, pixel by pixel. Without a graphics card, as on
// a remote desktop, the canvas takes many times as long over thousands of small shapes.
// The edges, which are drawn on top, hide the rings' lack of smoothing.

/** @import { Scene } from "./scene.js" */
/** @import { Viewer } from "./viewer.js" */
/** @typedef {{color: string, opacity: number}} Hairline */

const layer = document.createElement("canvas");
let image = new ImageData(1, 1);
/** For each row of pixels, the columns at which the ring in hand crosses it. @type {number[][]} */
let crossings = [[]];

/** @param {string} hex a colour such as #2f64ad */
function pixelOf(hex) {
  const rgb = parseInt(hex.slice(1), 16);
  return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, 255).buffer)[0];
}

/**
 * Blends ink into a pixel, two channels at a time.
 * @param {number} pixel
 * @param {number} ink
 * @param {number} part of 256
 */
function blend(pixel, ink, part) {
  const rest = 256 - part, mask = 0xff00ff;
  const even = (Math.imul(pixel & mask, rest) + Math.imul(ink & mask, part)) >>> 8;
  const odd = Math.imul((pixel >>> 8) & mask, rest) + Math.imul((ink >>> 8) & mask, part);
  return (even & mask) | (odd & ~mask);
}

/**
 * Draws the edges one pixel wide. Each step along a line's longer
 * axis shares the ink between the two pixels beside it.
 * @param {Uint32Array} pixels
 * @param {Float32Array} screen
 * @param {Scene} scene
 * @param {Hairline} hairline
 */
function drawHairlines(pixels, screen, { lines, lineStarts }, { color, opacity }) {
  const [ink, full, ratio, columns, rows] = [pixelOf(color), 256 * opacity, devicePixelRatio, image.width, image.height];
  for (const start of lineStarts) {
    for (let i = start + 1; i < start + lines[start]; i++) {
      const a = 2 * lines[i], b = 2 * lines[i + 1];
      const steep = Math.abs(screen[b + 1] - screen[a + 1]) > Math.abs(screen[b] - screen[a]) ? 1 : 0;
      const from = ratio * screen[a + steep], to = ratio * screen[b + steep], side = ratio * screen[a + 1 - steep];
      const slope = (ratio * screen[b + 1 - steep] - side) / (to - from);
      const along = steep ? columns : 1, across = steep ? 1 : columns, breadth = steep ? columns : rows;
      const last = Math.min(Math.round(Math.max(from, to)), steep ? rows : columns);
      for (let step = Math.max(Math.round(Math.min(from, to)), 0); step < last; step++) {
        const at = side + slope * (step + 0.5 - from) - 0.5;
        if (at < 0 || at >= breadth - 1) continue;
        const p = step * along + (at | 0) * across, beyond = at - (at | 0);
        pixels[p] = blend(pixels[p], ink, (full * (1 - beyond)) | 0);
        pixels[p + across] = blend(pixels[p + across], ink, (full * beyond) | 0);
      }
    }
  }
}

/**
 * @param {Viewer} viewer
 * @param {Scene} scene
 * @param {string[]} colors by size; larger rings have the last
 * @param {Hairline} [hairline] draws the edges too
 */
export function fillRings({ canvas, context, screen, width, height }, scene, colors, hairline) {
  const { rings, ringStarts } = scene;
  const [columns, rows, ratio] = [canvas.width, canvas.height, devicePixelRatio];
  if (image.width !== columns || image.height !== rows) {
    image = new ImageData(columns, rows);
    crossings = Array.from({ length: rows }, () => []);
    Object.assign(layer, { width: columns, height: rows });
  }
  const [pixels, palette, counts] = [new Uint32Array(image.data.buffer).fill(0), colors.map(pixelOf), new Int32Array(rows)];

  for (const start of ringStarts) {
    let top = rows, bottom = 0;
    for (let i = start + 1, end = start + rings[start], before = end; i <= end; before = i++) {
      const a = 2 * rings[before], b = 2 * rings[i];
      const ax = ratio * screen[a], ay = ratio * screen[a + 1], bx = ratio * screen[b], by = ratio * screen[b + 1];
      const first = Math.max(Math.round(Math.min(ay, by)), 0), last = Math.min(Math.round(Math.max(ay, by)), rows);
      for (let row = first; row < last; row++) {
        const column = Math.round(Math.min(Math.max(ax + ((row + 0.5 - ay) * (bx - ax)) / (by - ay), 0), columns));
        const sorted = crossings[row];
        let place = counts[row]++;
        for (; place > 0 && sorted[place - 1] > column; place--) sorted[place] = sorted[place - 1];
        sorted[place] = column;
      }
      top = Math.min(top, first);
      bottom = Math.max(bottom, last);
    }
    const color = palette[Math.min(rings[start - 1], palette.length - 1)];
    for (let row = top; row < bottom; counts[row++] = 0) {
      for (let i = 1; i < counts[row]; i += 2) {
        for (let p = row * columns + crossings[row][i - 1], end = row * columns + crossings[row][i]; p < end; p++) pixels[p] = color;
      }
    }
  }
  if (hairline) drawHairlines(pixels, screen, scene, hairline);
  layer.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(layer, 0, 0, width, height);
}
