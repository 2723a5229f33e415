// The pieces that show a result.
import { useEffect, useState } from "preact/hooks";
import { download } from "./api.js";
import { html } from "./html.js";

/** @import { Headline, Link, Moment, Plot } from "./types.js" */

/**
 * @param {number} x
 * @param {number} digits
 */
const rounded = (x, digits) => String(Number(x.toPrecision(digits))).replace("-", "−");

/**
 * Writes an interval's ends with the decimals that give its width two digits.
 * @param {number[]} ends
 */
function span([low, high]) {
  const decimals = Math.min(Math.max(1 - Math.floor(Math.log10(high - low)), 0), 6);
  return `${low.toFixed(decimals)} to ${high.toFixed(decimals)}`.replaceAll("-", "−");
}

/**
 * The main numbers, each with its interval, its change since before, or its course over the moments of a run.
 * @param {{headlines: Headline[], before?: Headline[], moments?: Moment[]}} props
 */
export function Tiles({ headlines, before, moments }) {
  return html`
    <div class="tiles ${before ? "ledger" : ""}">
      ${headlines.map(({ name, label, text, value, interval }) => {
        const earlier = before?.find((h) => h.name === name)?.value ?? value;
        const change = value === null || earlier === null ? 0 : value - earlier;
        return html`
          <div class="tile" key=${name} data-name=${name}>
            <span class="label">${label}</span>
            <div class="reading">
              <span class="value">${text}</span>
              ${interval && html`<span class="change interval">${span(interval)}</span>`}
              ${before && !interval && html`<span class="change" title="Change by your edits">${change > 0 && "+"}${change !== 0 && rounded(change, 2)}</span>`}
            </div>
            ${moments && html`<${Course} name=${name} moments=${moments} />`}
          </div>`;
      })}
    </div>`;
}

/**
 * A small plot of one number, from the start of a run to its end. Values that span several
 * decades get a logarithmic axis, unless the least is only rounding error. A number that stays the same gets no plot.
 * @param {{name: string, moments: Moment[]}} props
 */
function Course({ name, moments }) {
  const points = moments.flatMap(({ share, headlines }) => {
    const value = headlines.find((h) => h.name === name)?.value;
    return typeof value === "number" ? [{ share, value }] : [];
  });
  const values = points.map((p) => p.value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!(low < high)) return null;
  const scale = low > 1e-9 * high && high > 1e4 * low ? Math.log : Number;
  const [left, right, top, bottom] = [30, 130, 5, 45];
  /** @param {number} value */
  const y = (value) => bottom - ((bottom - top) * (scale(value) - scale(low))) / (scale(high) - scale(low));
  return html`
    <svg viewBox="0 0 130 50" role="img" aria-label="from ${low} to ${high}">
      ${[low, high].map((value) => html`
        <line x1=${left} x2=${right} y1=${y(value)} y2=${y(value)} />
        <text x=${left - 3} y=${y(value)}>${rounded(value, Math.abs(value) < 1 ? 2 : 3)}</text>`)}
      <polyline points=${points.map((p) => `${(left + (right - left) * p.share).toFixed(1)},${y(p.value).toFixed(1)}`).join(" ")} />
    </svg>`;
}

/**
 * The command's table. A row's definition shows on hovering.
 * @param {{rows: string[][], open?: boolean}} props
 */
export function Statistics({ rows, open }) {
  return html`
    <details open=${open}>
      <summary>All statistics</summary>
      <table>
        ${rows.map(([name, value, remark]) => html`
          <tr title=${remark}><th scope="row">${name}</th><td>${value}${value === "undefined" && html`<small>${remark}</small>`}</td></tr>`)}
      </table>
    </details>`;
}

/**
 * A plot from the library. As an image it can run nothing.
 * @param {{plot: Plot, captioned?: boolean}} props
 */
export function Picture({ plot, captioned }) {
  return html`
    <figure>
      <img src="data:image/svg+xml,${encodeURIComponent(plot.svg)}" alt=${plot.caption} />
      ${captioned && html`<figcaption>${plot.caption}</figcaption>`}
    </figure>`;
}

/** @param {{notes?: string[]}} props */
export const Notes = ({ notes = [] }) => html`${notes.map((note) => html`<p class="note">${note}</p>`)}`;

/**
 * A button for each file, under a label for each group.
 * @param {{groups: Record<string, Link[]>, onError: (fault: unknown) => void}} props
 */
export function Downloads({ groups, onError }) {
  const [{ url, note }, setNote] = useState({ url: "", note: "" });
  const [pending, setPending] = useState(/** @type {Link[]} */ ([]));
  const current = Object.values(groups).some((links) => links.some((link) => link.url === url));
  /** @param {Link} link */
  async function fetchOnce(link) {
    setPending((links) => [...links, link]);
    await download(link).then((note) => setNote({ url: link.url, note }), onError);
    setPending((links) => links.filter((other) => other !== link));
  }
  return html`
    ${Object.entries(groups).map(([label, links]) => html`
      <div class="row apart">
        <span class="soft">${label}</span>
        <div class="row">
          ${links.map((link) => html`
            <button class="small" data-file=${link.name} title=${link.name} disabled=${pending.some(({ url }) => url === link.url)} onClick=${() => fetchOnce(link)}>
              ${link.name.slice(link.name.lastIndexOf("."))}
            </button>`)}
        </div>
      </div>`)}
    ${pending.map((link) => html`<p class="soft pending" role="status">Making ${link.name}…</p>`)}
    ${note && current && html`<p class="note">${note}</p>`}`;
}

/**
 * Sorts a network's files for Downloads.
 * @param {Link[]} files
 */
export function networkGroups(files) {
  const pictures = files.filter((file) => /\.(svg|png|pdf)$/.test(file.name));
  return { Network: files.filter((file) => !pictures.includes(file)), Picture: pictures };
}

/**
 * The command that does what the view does.
 * @param {{command: string}} props
 */
export function Command({ command }) {
  const [label, setLabel] = useState("Copy");
  useEffect(() => setLabel("Copy"), [command]);
  const copy = () => navigator.clipboard.writeText(command).then(() => setLabel("Copied"), () => setLabel("Not allowed"));
  return html`<footer class="command"><h2>Command</h2><code>${command}</code><button class="small" onClick=${copy}>${label}</button></footer>`;
}
