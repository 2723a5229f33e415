import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "./html.js";
import { paintNetwork } from "./paint.js";
import { nearestNode, pointAt } from "./scene.js";
import { Viewer } from "./viewer.js";

/** @import { ComponentChildren, RefObject } from "preact" */
/** @import { Scene } from "./scene.js" */
/** @import { Point, Setup } from "./types.js" */

/**
 * A viewer with its zoom buttons. Children lie over the canvas.
 * @param {object} props
 * @param {RefObject<Viewer>} props.viewer is given the viewer
 * @param {Scene} props.scene
 * @param {Partial<Pick<Viewer, "paint" | "mark" | "onClick" | "onHover">>} props.handlers
 * @param {string} [props.look]
 * @param {ComponentChildren} props.children
 */
export function Stage({ viewer, scene, handlers, look = "", children }) {
  const pane = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const made = (viewer.current = new Viewer(/** @type {HTMLElement} */ (pane.current)));
    return () => made.close();
  }, []);
  useLayoutEffect(() => void Object.assign(/** @type {Viewer} */ (viewer.current), handlers));
  useLayoutEffect(() => viewer.current?.show(scene), [scene]);
  return html`
    <div class="stage ${look}">
      <div class="pane" ref=${pane} role="img" aria-label="The network. Drag to pan, and scroll to zoom.">
        <canvas />${handlers.mark && html`<canvas />`}
      </div>
      ${children}
      <div class="zoom">
        <button class="small" aria-label="Zoom out" onClick=${() => viewer.current?.zoomBy(1 / 1.5)}>−</button>
        <button class="small" aria-label="Zoom in" onClick=${() => viewer.current?.zoomBy(1.5)}>+</button>
        <button class="small" name="fit-view" onClick=${() => viewer.current?.fit()}>All</button>
      </div>
    </div>`;
}

/**
 * Shows a network. Hovering over a node of a graph names it.
 * @param {{scene: Scene, setup: Setup}} props
 */
export function NetworkStage({ scene, setup }) {
  const viewer = useRef(/** @type {Viewer | null} */ (null));
  const [tip, setTip] = useState(/** @type {Point & {text: string} | null} */ (null));
  /** @param {Point | null} p */
  function onHover(p) {
    if (!p || !viewer.current || scene.kind !== "graph") return setTip(null);
    const { node, distance } = nearestNode(scene, p);
    if (distance * viewer.current.scale > 14) return setTip(null);
    setTip({ ...viewer.current.toCanvas(pointAt(scene, node)), text: `${scene.names?.[node] ?? node}, degree ${scene.degrees[node]}` });
  }
  /** @type {Viewer["paint"]} */
  const paint = (viewer, scene) => paintNetwork(viewer, scene, setup.ringColors);
  return html`
    <${Stage} viewer=${viewer} scene=${scene} handlers=${{ paint, onHover, onClick: onHover }}>
      ${tip && html`<div class="tip" style=${{ left: `${tip.x}px`, top: `${tip.y}px` }}>${tip.text}</div>`}
      ${scene.kind !== "graph" && html`<${RingKey} colors=${setup.ringColors} />`}
    <//>`;
}

/** @param {{reason: string}} props */
export const Undrawn = ({ reason }) => html`<div class="welcome"><h3>Too large to show here</h3><p>${reason}</p></div>`;

/** @param {{colors: string[]}} props */
function RingKey({ colors }) {
  const [least, most] = [colors.lastIndexOf(colors[0]), colors.indexOf(colors[colors.length - 1])];
  return html`
    <div class="key">
      ring size
      <span>
        ${colors.slice(least, most + 1).map((background, i) => html`
          <b style=${{ background, color: i === 0 || least + i > most - 3 ? "#fff" : "" }}>${least + i}${least + i === most ? "+" : ""}</b>`)}
      </span>
    </div>`;
}
