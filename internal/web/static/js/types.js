// What the server sends. The Go types of the same names say more.

/**
 * @typedef {{name: string, help: string, kind: string, choices?: string[], default: string}} Field
 * @typedef {{name: string, summary: string, planar: boolean, fields: Field[]}} Model
 * @typedef {object} Setup
 * @property {Model[]} models
 * @property {Record<"trace" | "measure" | "fit", Field[]>} fields
 * @property {string[]} ringColors
 * @property {number} doubtful
 * @property {number} maxUpload
 *
 * @typedef {Record<string, string>} Flags
 * @typedef {{name: string, label: string, text: string, value: number | null, interval?: number[]}} Headline
 * @typedef {{share: number, headlines: Headline[]}} Moment
 * @typedef {{caption: string, svg: string}} Plot
 * @typedef {{name: string, url: string}} Link
 * @typedef {{doing: string, done: number, total: number}} Progress
 * @typedef {{title: string, headlines?: Headline[], rows?: string[][], plots?: Plot[], notes?: string[], files?: Link[]}} Result
 *
 * @typedef {object} PackedScene
 * @property {"graph" | "plane" | "torus" | "frame"} kind
 * @property {number} width
 * @property {number} height
 * @property {number} nodes
 * @property {string} points
 * @property {string} [from]
 * @property {string} lines
 * @property {string} rings
 * @property {string[]} [names]
 * @property {number[]} [confidence]
 *
 * @typedef {{id: string, name: string, unsaved: boolean}} TracingTitle
 * @typedef {object} TracingState
 * @property {number} version
 * @property {string} command
 * @property {string} [image]
 * @property {PackedScene} scene
 * @property {{curve: number[], confidence: number}[]} missing
 * @property {Result & {files: Link[]}} result
 * @property {Headline[]} before
 * @property {number} edits
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {string} [warning]
 * @typedef {TracingTitle & TracingState} Tracing
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {node?: number, edge?: number}} End
 * @typedef {{action: string, item?: number, ends?: End[]}} Edit
 *
 * @typedef {object} JobEvent
 * @property {string} [job]
 * @property {string} [command]
 * @property {Progress} [progress]
 * @property {Moment} [moment]
 * @property {PackedScene} [scene]
 * @property {string} [undrawn]
 * @property {Result} [result]
 * @property {Tracing} [tracing]
 * @property {boolean} [done]
 * @property {string} [error]
 */

export {};
