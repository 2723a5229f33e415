import { useEffect, useMemo, useState } from "preact/hooks";
import { call, formOf, messageOf } from "./api.js";
import { Fields, View, submit, tidy } from "./form.js";
import { html } from "./html.js";
import { JobStatus, useJob } from "./job.js";
import { Command, Downloads, Notes, Statistics, Tiles, networkGroups } from "./results.js";
import { unpack } from "./scene.js";
import { NetworkStage, Undrawn } from "./stage.js";

/** @import { Scene } from "./scene.js" */
/** @import { Flags, Link, Model, Moment, Result, Setup } from "./types.js" */
/** @typedef {{model: Model, flags: Flags, files: Record<string, File>}} Order */
/** @typedef {{order: Order, command?: string, moments: Moment[], scene?: Scene, undrawn?: string, result?: Result}} Run */

const mostMoments = 400;

/**
 * Adds a moment to those of a run, and thins them evenly when there are too many to plot.
 * @param {Moment[]} moments
 * @param {Moment} moment
 */
function record(moments, moment) {
  const [before, last] = [moments.at(-2), moments.at(-1)];
  const crowded = before && last && moments.length > 50 && last.share - before.share < moment.share / mostMoments;
  const kept = crowded ? moments.slice(0, -1) : moments;
  return [...(kept.length > 2 * mostMoments ? kept.filter((_, i) => i % 2 === 0) : kept), moment];
}

/**
 * Asks what an order would do, whenever it changes.
 * @param {Order} order
 */
function usePreview(order) {
  const [preview, setPreview] = useState({ command: "", values: /** @type {Flags} */ ({}), problem: "" });
  useEffect(() => {
    let wanted = true;
    const { model, flags, files } = order;
    // A network is not read until the run, so its name is enough.
    const light = Object.fromEntries(Object.entries(files).map(([part, file]) => {
      return [part, model.fields.find((f) => f.name === part)?.kind === "network" ? new File([], file.name) : file];
    }));
    call("configure", "POST", formOf({ model: model.name, flags: tidy(flags) }, light)).then(
      (answer) => wanted && setPreview({ ...answer, problem: "" }),
      (fault) => wanted && setPreview((last) => ({ ...last, problem: messageOf(fault) })),
    );
    return () => void (wanted = false);
  }, [order]);
  return preview;
}

/** @param {{setup: Setup, active: boolean, onMeasure: (link: Link) => Promise<void>}} props */
export function GenerateView({ setup, active, onMeasure }) {
  const [order, setOrder] = useState(/** @type {Order} */ ({ model: setup.models[0], flags: {}, files: {} }));
  const [slow, setSlow] = useState(false);
  const [run, setRun] = useState(/** @type {Run | null} */ (null));
  const [job, preview] = [useJob(setup), usePreview(order)];
  const { model, flags, files } = order;

  function generate() {
    /** @type {Run} */
    let now = { order, moments: [] };
    setRun(now);
    job.start("generate", "Generating", formOf({ model: model.name, flags: tidy(flags), slow }, files), ({ command, moment, scene, undrawn, result }) => {
      now = {
        order,
        command: command ?? now.command,
        moments: moment ? record(now.moments, moment) : now.moments,
        scene: scene ? unpack(scene) : now.scene,
        undrawn: scene ? undefined : (undrawn ?? now.undrawn),
        result: result ?? now.result,
      };
      setRun(now);
    });
  }

  /** @param {Event & {currentTarget: HTMLSelectElement}} event */
  const chooseModel = (event) => setOrder({ model: setup.models.find((m) => m.name === event.currentTarget.value) ?? model, flags: {}, files: {} });
  /** @param {boolean} planar */
  const options = (planar) => setup.models.filter((m) => m.planar === planar).map((m) => html`<option value=${m.name}>${m.name}</option>`);
  // The form is not made anew for each scene of a run.
  const fields = useMemo(() => html`
    <${Fields} key=${model.name} fields=${model.fields} flags=${flags} files=${files} implied=${preview.values}
      onFlags=${(/** @type {Flags} */ flags) => setOrder((order) => ({ ...order, flags }))}
      onFiles=${(/** @type {Order["files"]} */ files) => setOrder((order) => ({ ...order, files }))} />`, [order, preview]);

  return html`
    <${View} id="generate" active=${active}>
      <form class="controls" onSubmit=${submit(generate)}>
        <section class="group launch first">
          <h2><label for="model">Model</label></h2>
          <select id="model" value=${model.name} onChange=${chooseModel}>
            <optgroup label="In the plane">${options(true)}</optgroup>
            <optgroup label="Graphs">${options(false)}</optgroup>
          </select>
          <p class="soft">${model.summary}.</p>
          <div class="row apart">
            <button class="primary" name="generate">Generate</button>
            <label class="row soft" title="Holds back a quick run so that you can watch it. The result is the same.">
              <input type="checkbox" name="slow" checked=${slow} onChange=${() => setSlow(!slow)} /> slow motion
            </label>
          </div>
          ${preview.problem && html`<p class="problem" role="status">${preview.problem}</p>`}
        </section>
        <section class="group last"><h2>Parameters</h2>${fields}</section>
      </form>
      <section class="main">
        ${run?.undrawn ? html`<${Undrawn} reason=${run.undrawn} />` : run?.scene ? html`<${NetworkStage} scene=${run.scene} setup=${setup} />` : html`
          <div class="welcome">
            ${!job.progress && !run?.result && html`
              <h3>Watch a network anneal or grow</h3>
              <p>Pick a model and press Generate. A field left empty takes the value shown in grey.</p>`}
          </div>`}
        <div class="notices"><${JobStatus} job=${job} /></div>
      </section>
      <aside class="results">${run && html`<${RunResults} run=${run} onError=${job.fail} onMeasure=${onMeasure} />`}</aside>
      <${Command} command=${(run?.order === order && run.command) || preview.command} />
    <//>`;
}

/** @param {{run: Run, onError: (fault: unknown) => void, onMeasure: (link: Link) => Promise<void>}} props */
function RunResults({ run: { moments, result }, onError, onMeasure }) {
  // A number that the result lacks, such as the temperature, keeps the value that was last seen.
  const [last, files] = [moments.at(-1), result?.files];
  const live = moments.flatMap((moment) => moment.headlines).map((h) => (result ? { ...h, label: `${h.label}, last seen`, stale: true } : h));
  const final = result ? [...(last?.share === 1 ? last.headlines : []), ...(result.headlines ?? [])] : [];
  const headlines = [...new Map([...live, ...final].map((h) => [h.name, h])).values()].filter((h) => !("stale" in h) || moments.length > 2);
  return html`
    <${Notes} notes=${result?.notes} />
    ${files && html`
      <section class="group">
        <h2>Download</h2>
        <${Downloads} groups=${networkGroups(files)} onError=${onError} />
        <button name="measure" onClick=${() => onMeasure(files[0]).catch(onError)}>Measure and fit this network</button>
      </section>`}
    <section class="group"><h2>Over the run</h2><${Tiles} headlines=${headlines} moments=${moments} /></section>
    ${result?.rows && html`<${Statistics} rows=${result.rows} />`}`;
}
