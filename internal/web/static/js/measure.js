import { useEffect, useState } from "preact/hooks";
import { formOf } from "./api.js";
import { Fields, FileButton, View, submit, tidy } from "./form.js";
import { html } from "./html.js";
import { JobStatus, useJob } from "./job.js";
import { Command, Downloads, Notes, Picture, Statistics, Tiles } from "./results.js";
import { unpack } from "./scene.js";
import { NetworkStage, Undrawn } from "./stage.js";

/** @import { Scene } from "./scene.js" */
/** @import { Field, Flags, JobEvent, Result, Setup } from "./types.js" */
/** @typedef {{command?: string, result?: Result, scene?: Scene, undrawn?: string}} Outcome */

/**
 * Returns an outcome with an event's news.
 * @param {Outcome} outcome
 * @param {JobEvent} event
 * @returns {Outcome}
 */
const updated = (outcome, { command = outcome.command, result = outcome.result, undrawn = outcome.undrawn, scene }) =>
  ({ command, result, undrawn, scene: scene ? unpack(scene) : outcome.scene });

/**
 * @param {Field[]} fields
 * @param {string} name
 */
const has = (fields, name) => fields.some((field) => field.name === name);

/** @param {{setup: Setup, active: boolean, handed: File | null}} props */
export function MeasureView({ setup, active, handed }) {
  const [source, setSource] = useState(/** @type {{file: File, flags: Flags} | null} */ (null));
  const [flags, setFlags] = useState(/** @type {Flags} */ ({}));
  const [fitFlags, setFitFlags] = useState(/** @type {Flags} */ ({}));
  const [measured, setMeasured] = useState(/** @type {Outcome} */ ({}));
  const [fitted, setFitted] = useState(/** @type {Outcome} */ ({}));
  const [tab, setTab] = useState("Distributions");
  const [measuring, fitting] = [useJob(setup), useJob(setup)];

  /**
   * @param {File} file
   * @param {Flags} flags
   */
  function measure(file, flags) {
    if (fitting.progress && !confirm("A fit is running. Abandon it?")) return;
    fitting.cancel();
    setFlags(flags);
    setSource({ file, flags });
    setMeasured({});
    setFitted({});
    setTab("Distributions");
    measuring.start("measure", `Reading ${file.name}`, formOf({ flags }, { file }), (event) => setMeasured((last) => updated(last, event)));
  }

  /**
   * The options for reading one file say nothing of the next.
   * @param {File[]} files
   */
  function open(files) {
    if (files.length > 1) measuring.fail("Open one network at a time. The command compares several.");
    else measure(files[0], {});
  }
  useEffect(() => void (handed && open([handed])), [handed]);

  // Leaving the page ends a fit, so the browser asks first.
  useEffect(() => {
    /** @param {Event} event */
    const ask = (event) => event.preventDefault();
    if (fitting.progress) addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [fitting.progress === null]);

  function fit() {
    if (!source) return;
    const reading = Object.fromEntries(Object.entries(source.flags).filter(([name]) => has(setup.fields.fit, name)));
    setFitted({});
    fitting.start("fit", "Fitting", formOf({ flags: { ...reading, ...tidy(fitFlags) } }, { file: source.file }), (event) => {
      setFitted((last) => updated(last, event));
      if (event.result) setTab("Fit report");
    });
  }

  const [{ result, scene, undrawn }, fitFiles] = [measured, fitted.result?.files ?? []];
  const panes = {
    Distributions: result && html`<div class="plots">${result.plots?.map((plot) => html`<${Picture} plot=${plot} captioned />`)}</div>`,
    Network: undrawn ? html`<${Undrawn} reason=${undrawn} />` : scene && html`<${NetworkStage} scene=${scene} setup=${setup} />`,
    "Fit report": fitted.result && html`<iframe title="The fit's report" sandbox="" src=${fitFiles[0].url} />`,
  };
  const shown = Object.entries(panes).find(([name, pane]) => name === tab && pane) ?? ["Distributions", panes.Distributions];

  return html`
    <${View} id="measure" active=${active} onFiles=${open}>
      <div class="controls">
        <section class="group first">
          <h2>Network</h2>
          ${source && html`<strong class="name">${source.file.name}</strong>`}
          <${FileButton} name="network" look=${source ? "" : "primary"} onFiles=${open}>Open a network…<//>
          ${source && html`
            <details open=${measuring.error !== ""}>
              <summary>How to read it</summary>
              <form class="group" onSubmit=${submit(() => measure(source.file, tidy(flags)))}>
                <${Fields} fields=${setup.fields.measure} flags=${flags} onFlags=${setFlags} />
                <button name="again">Measure again</button>
              </form>
            </details>`}
        </section>
        ${result && html`
          <form class="group" onSubmit=${submit(fit)}>
            <h2>Fit</h2>
            <p class="soft">Find the model and parameters that explain this network.</p>
            <${Fields} fields=${setup.fields.fit.filter((f) => !has(setup.fields.measure, f.name))} flags=${fitFlags} onFlags=${setFitFlags} />
            <button class="primary" name="fit" disabled=${fitting.progress !== null}>Start the fit</button>
          </form>`}
      </div>
      <section class="main">
        ${result && html`
          <div class="toolbar">
            ${Object.entries(panes).map(([name, pane]) => html`
              <button name=${name} aria-pressed=${name === shown[0]} disabled=${!pane} onClick=${() => setTab(name)}>${name}</button>`)}
          </div>`}
        <${JobStatus} job=${measuring} />
        <${JobStatus} job=${fitting} />
        ${shown[1] ?? (!measuring.progress && html`
          <div class="welcome target">
            <h3>Drop a network file here</h3>
            <p>A table of edges, a workbook, or a file from Cytoscape, Gephi, STRING, igraph or plexus. The other two views can also send their network here.</p>
          </div>`)}
      </section>
      <aside class="results">
        ${fitted.result && html`
          <section class="group card" id="verdict">
            <h2>Fit</h2>
            <p>${fitted.result.title}</p>
            <${Notes} notes=${fitted.result.notes} />
            <${Downloads} groups=${Object.fromEntries(["Report", "Best config", "All files"].map((label, i) => [label, fitFiles.slice(i, i + 1)]))} onError=${fitting.fail} />
          </section>`}
        ${result && html`
          <${Notes} notes=${result.notes} />
          <section class="group">
            <h2>Statistics</h2>
            <${Tiles} headlines=${result.headlines} />
            ${result.files
              ? html`<${Downloads} groups=${{ "Table or report": result.files }} onError=${measuring.fail} />`
              : html`<p class="soft">${measuring.progress ? "Path lengths and other slow statistics follow." : "The slow statistics are missing, so there is no table to download."}</p>`}
          </section>
          <${Statistics} rows=${result.rows} open />`}
      </aside>
      <${Command} command=${[measured.command ?? "plexus measure FILE", fitted.command ?? ""].join("\n").trim()} />
    <//>`;
}
