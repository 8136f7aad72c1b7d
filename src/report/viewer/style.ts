import {MEASURED, MODELLED} from '../theme.js';

export const VIEWER_STYLE = `
.viewer .buttons { display: flex; flex-wrap: wrap; align-items: center; gap: .4rem }
.viewer .controls { position: sticky; top: 0; z-index: 2; padding: .5rem 0; border-bottom: 1px solid var(--rule); background: var(--paper) }
.viewer button, .viewer select { max-width: 100%; border: 1px solid #8b96a2; border-radius: 6px; background: var(--paper); color: inherit; font: inherit; cursor: pointer }
.buttons button, .buttons select { min-width: 2.3rem; height: 2.2rem; padding: 0 .6rem }
.viewer [name=run] { flex: 0 1 17rem; min-width: 0; text-overflow: ellipsis }
.viewer [name=play] { width: 4.6rem }
.viewer [name=play], .viewer [aria-pressed=true] { border-color: var(--accent); background: var(--accent); color: var(--paper) }
.viewer [name=time] { flex: 1 1 8rem; min-width: 0; accent-color: var(--accent) }
.viewer .clock { min-width: 4.2rem; font-variant-numeric: tabular-nums }
.viewer details { margin: .4rem 0; font-size: .85rem }
.panels { display: flex; align-items: flex-start; gap: 0 1.5rem }
.run { flex: 1; min-width: 0 }
.run h3 { margin-top: .25rem }
.run figure { margin: .9rem 0 }
.run button, .run figcaption p { font-size: .8rem }
.run button { margin: .1rem 0; padding: .1rem .4rem; color: var(--ink) }
.readout { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1rem }
.readout b { font-weight: 600 }
.legend { display: flex; flex-wrap: wrap; gap: 0 .7rem; max-width: none; margin: 0; padding: 0; color: var(--muted); font-size: .8rem; list-style: none }
.legend i { display: inline-block; width: .8rem; height: .25rem; margin-right: .3rem; background: currentColor; vertical-align: middle }
.legend i.shade { height: .7rem; opacity: .3 }
.legend [data-field] { display: inline-block; min-width: 6.5ch; color: var(--ink); font-variant-numeric: tabular-nums }
.replay { position: sticky; top: 4rem; display: grid; flex: 0 0 33%; gap: .4rem; min-width: 0; background: var(--paper) }
.replay p { margin: 0 }
.replay .view { position: relative; height: 21rem; overflow: hidden; border: 1px solid var(--rule); border-radius: 8px; cursor: grab; touch-action: pan-y; user-select: none }
.replay .view:focus { touch-action: none }
.replay .view svg { width: 100%; height: 100% }
.replay .view path { fill: none; stroke: currentColor; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.replay .grid { color: #e6eaee }
.replay .grid-size { position: absolute; bottom: .3rem; left: .6rem }
.replay .measured, .key-measured i { color: ${MEASURED} }
.replay .ghost, .key-ghost i { color: ${MODELLED} }
.replay .route { opacity: .45 }
.replay .measured .route { opacity: .16; stroke-width: 3 }
.replay .trail { stroke-width: 2 }
.replay .view .body { fill: currentColor; fill-opacity: .85; stroke-width: 1.5 }
.replay .view .ghost .body { fill-opacity: .35 }
@media screen and (max-width: 46rem) {
  .viewer .controls { position: static }
  .viewer [name=run] { flex-basis: 100% }
  .viewer [name=time] { flex-basis: 45% }
  .panels { flex-direction: column; align-items: stretch }
  .run { order: 1; margin-top: .75rem }
  .replay { display: contents }
  .replay .view { position: sticky; top: 0; z-index: 1; height: 11rem; margin-bottom: .4rem; background: var(--paper) }
}
@media print {
  .panels { display: block }
  .replay { position: static; break-inside: avoid }
  .replay .view { height: 7cm }
  .run figure { max-width: 14cm }
  .legend [data-field] { display: none }
}
`;
