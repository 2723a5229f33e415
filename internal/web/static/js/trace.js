import { useEffect, useRef, useState } from "preact/hooks";
import { call, download, fetchFile, formOf } from "./api.js";
import { Bench, Review, useKeys } from "./correct.js";
import { useEditor } from "./editor.js";
import { Fields, FileButton, View, submit, tidy } from "./form.js";
import { html } from "./html.js";
import { JobStatus, useJob } from "./job.js";
import { Command, Downloads, Notes, Picture, Statistics, Tiles, networkGroups } from "./results.js";

/** @import { Flags, Link, Setup, Tracing, TracingTitle } from "./types.js" */

const example = { name: "example.png", url: "example.png" };

/** @param {File} file */
const isNetwork = (file) => /\.json(\.gz)?$/i.test(file.name);

/** @param {{setup: Setup, active: boolean, onMeasure: (link: Link) => Promise<void>}} props */
export function TraceView({ setup, active, onMeasure }) {
  const [job, editor] = [useJob(setup), useEditor(setup.doubtful)];
  const [titles, setTitles] = useState(/** @type {TracingTitle[]} */ ([]));
  const [flags, setFlags] = useState(/** @type {Flags} */ ({}));
  const lastImage = useRef(/** @type {File | null} */ (null));
  const { open } = editor;
  const [tracing, optionsSet] = [open?.tracing, Object.keys(tidy(flags)).length];
  Object.assign(editor, { onError: job.fail, onEdit: job.dismiss });
  useKeys(editor, active);

  /**
   * Shows the tracing with the given id if it is still open, and otherwise the latest.
   * @param {Promise<TracingTitle[]>} listing
   * @param {string | undefined} id
   */
  const resume = (listing, id) => editor.show(async () => {
    const list = await listing;
    const title = list.find((t) => t.id === id) ?? list.at(-1);
    setTitles(list);
    return title ? /** @type {Promise<Tracing>} */ (call(`tracings/${title.id}`)) : null;
  });
  // The server holds the tracings, and the address says which one this tab shows.
  useEffect(() => void resume(call("tracings"), location.search.slice(1)), []);
  useEffect(() => {
    if (!tracing) return;
    history.replaceState(null, "", `?${tracing.id}${location.hash}`);
    call("tracings").then(setTitles, job.fail);
  }, [tracing?.id, tracing?.unsaved]);

  /**
   * @param {string} path
   * @param {File} file
   */
  async function send(path, file) {
    let id = "";
    await job.start(path, `Reading ${file.name}`, formOf({ flags: tidy(flags) }, { file }), ({ tracing }) => {
      if (!tracing) return;
      id = tracing.id;
      editor.show(() => tracing);
    });
    return id;
  }

  /**
   * Traces an image, or reopens a saved network, with its image if both are given.
   * @param {File[]} files
   */
  async function openFiles(files) {
    const [network, image] = [files.find(isNetwork), files.find((file) => !isNetwork(file))];
    if (files.length > (network && image ? 2 : 1)) return job.fail("Open one image at a time, or a saved network with its image. The command traces many at once.");
    lastImage.current = network ? null : files[0];
    const id = await send("trace", network ?? files[0]);
    if (id && network && image) await send(`tracings/${id}/image`, image);
  }
  const openExample = () => fetchFile(example).then(({ file }) => openFiles([file]), job.fail);

  /** @param {TracingTitle} title */
  function close({ id, name, unsaved }) {
    if (!unsaved || confirm(`Close ${name}, and lose its edits?`)) resume(call(`tracings/${id}`, "DELETE"), tracing?.id);
  }

  return html`
    <${View} id="trace" active=${active} onFiles=${openFiles}>
      <div class="controls">
        <section class="group first">
          <h2>Image</h2>
          <div class="row fill">
            <${FileButton} name="image" multiple onFiles=${openFiles}>Open…<//>
            <button name="example" onClick=${openExample}>Example</button>
          </div>
          ${titles.map((title) => html`
            <div class="row apart" key=${title.id}>
              <button class="tracing small" title=${title.name} aria-pressed=${title.id === tracing?.id} onClick=${() => resume(call("tracings"), title.id)}>
                <span>${title.name}</span>${title.unsaved && html`<span class="soft">not saved</span>`}
              </button>
              <button class="small" aria-label="Close ${title.name}" onClick=${() => close(title)}>×</button>
            </div>`)}
          ${tracing && !tracing.image && html`
            <${FileButton} name="backdrop" onFiles=${(/** @type {File[]} */ [file]) => send(`tracings/${tracing.id}/image`, file)}>Show it over its image…<//>`}
        </section>
        ${open && html`
          <${Review} editor=${editor} open=${open} />
          ${open.tracing.warning && html`<p class="note" role="status">${open.tracing.warning}</p>`}
          <section class="group">
            <h2>Save</h2>
            <button class="primary" name="save" onClick=${() => editor.save(({ result }) => download(result.files[0]))}>Save the network</button>
            <${Downloads} groups=${networkGroups(open.tracing.result.files.slice(1))} onError=${job.fail} />
            <button name="measure" onClick=${() => editor.inTurn(() => onMeasure(open.tracing.result.files[0]))}>Measure and fit this network</button>
          </section>`}
        <details class="last">
          <summary>Options${optionsSet > 0 && ` (${optionsSet} set)`}</summary>
          <form class="group" onSubmit=${submit(() => lastImage.current && openFiles([lastImage.current]))}>
            <${Fields} fields=${setup.fields.trace} flags=${flags} onFlags=${setFlags} />
            <button name="again" disabled=${!lastImage.current} title=${lastImage.current?.name}>Trace again</button>
          </form>
        </details>
      </div>
      <section class="main">
        ${open ? html`<${Bench} key=${open.tracing.id} editor=${editor} open=${open} />` : !job.progress && html`
          <div class="welcome target">
            <h3>Drop a micrograph here</h3>
            <p>Plexus finds the network in a PNG, JPEG or TIFF image, and marks the edges that it is unsure of for you to settle. A network saved here can be dropped in too.</p>
            <div class="row">
              <${FileButton} name="first-image" look="primary" multiple onFiles=${openFiles}>Open an image…<//>
              <button onClick=${openExample}>Try the example</button>
            </div>
            <p class="soft">The example is a simulated micrograph: <a href=${example.url} download>${example.name}</a></p>
          </div>`}
        <div class="notices"><${JobStatus} job=${job} /></div>
      </section>
      <aside class="results">${tracing && html`<${TraceResults} tracing=${tracing} />`}</aside>
      <${Command} command=${tracing?.command ?? "plexus trace IMAGE -o network.json"} />
    <//>`;
}

/** @param {{tracing: Tracing}} props */
function TraceResults({ tracing: { result, before, edits } }) {
  const intervals = result.headlines?.some((h) => h.interval)
    ? "Beside each value is its 90% interval."
    : `${edits > 0 ? "A corrected network" : "This network"} has no intervals: they come only with automatic tracing.`;
  return html`
    <section class="group">
      <h2 id="edits">Statistics${edits > 0 && `, after ${edits} ${edits === 1 ? "edit" : "edits"}`}</h2>
      <${Tiles} headlines=${result.headlines} before=${before} />
      <p class="soft" id="intervals">${intervals}</p>
    </section>
    <section class="group" id="landscape">
      <h2>Landscape</h2>
      ${result.plots?.map((plot) => html`<${Picture} plot=${plot} />`)}
      <${Notes} notes=${result.notes} />
    </section>
    <${Statistics} rows=${result.rows} />`;
}
