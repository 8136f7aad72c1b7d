import type {Assets} from '../page.js';
import {MEASURED, MODELLED, MUTED} from '../theme.js';
import {Camera} from './browser/camera.js';
import {bindControls, bindPointer} from './browser/controls.js';
import {type Parts, mountReplays} from './browser/mount.js';
import {Player} from './browser/player.js';
import {Stage} from './browser/stage.js';
import {trailPath} from './browser/trail.js';

const PARTS: Parts = {Camera, Player, Stage, bindControls, bindPointer, trailPath};
const sources = Object.entries(PARTS).map(([name, part]) => `${name}: ${part}`);

export const REPLAY_ASSETS: Assets = {
  script: `(${mountReplays})({${sources.join(',\n')}});`,
  style: `
.replay { display: grid; grid-template-columns: minmax(0, 1fr) 21rem; gap: .75rem 1.5rem; margin: 1rem 0; break-inside: avoid }
.replay > .controls, .replay > .note { grid-column: 1 / -1; max-width: none; margin: 0 }
.replay .view { position: relative; height: 27rem; overflow: hidden; border: 1px solid var(--rule); border-radius: 8px; background: #fbfcfd; cursor: grab; touch-action: pan-y; user-select: none }
.replay .view:focus { touch-action: none }
.replay .view svg { width: 100%; height: 100% }
.replay .view path { fill: none; stroke: currentColor; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.replay .grid { color: #e6eaee }
.replay .grid-size { position: absolute; bottom: .3rem; left: .6rem; color: ${MUTED} }
.replay .measured, .replay .key-measured::before { color: ${MEASURED} }
.replay .ghost, .replay .key-ghost::before { color: ${MODELLED} }
.replay .legend li::before { content: '■ ' }
.replay .route { opacity: .45 }
.replay .measured .route { opacity: .16; stroke-width: 3 }
.replay .trail { stroke-width: 2 }
.replay .view .body { fill: currentColor; fill-opacity: .85; stroke-width: 1.5 }
.replay .view .ghost .body { fill-opacity: .35 }
.replay .controls { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem }
.replay button, .replay select { max-width: 100%; min-width: 2.4rem; height: 2.3rem; padding: 0 .7rem; border: 1px solid #aab3bd; border-radius: 6px; background: var(--paper); color: inherit; font: inherit; cursor: pointer }
.replay [name=scene] { width: 100%; margin-bottom: .5rem; text-overflow: ellipsis }
.replay [name=play] { width: 5rem }
.replay [name=play], .replay [aria-pressed=true] { border-color: var(--accent); background: var(--accent); color: var(--paper) }
.replay [name=time] { flex: 1 1 8rem; min-width: 0; accent-color: var(--accent) }
.replay .clock { min-width: 4.5rem; font-variant-numeric: tabular-nums }
.replay table { table-layout: fixed }
.replay thead th:first-child { width: 56% }
.replay th, .replay td { padding-right: 0 }
@media screen and (max-width: 46rem) {
  .replay { grid-template-columns: minmax(0, 1fr) }
  .replay .view { height: 20rem }
  .replay .telemetry, .replay > .note { order: 1 }
}
`,
};
