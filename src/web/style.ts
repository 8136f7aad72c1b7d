export const PAGE_STYLE = `
button, .button, select, input[type=text], input[type=number] { min-height: 2.4rem; padding: .4rem .8rem; border: 1px solid var(--muted); border-radius: 6px; background: var(--paper); color: inherit; font: inherit }
button, .button { display: inline-block; text-decoration: none; cursor: pointer }
button.main { border-color: var(--accent); background: var(--accent); color: var(--paper); font-weight: 600 }
.button input { position: absolute; width: 1px; opacity: 0 }
.button:focus-within { outline: 2px solid var(--accent); outline-offset: 2px }
.drop, .downloads, #busy { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem }
.drop { justify-content: center; padding: 1.25rem; border: 2px dashed var(--muted); border-radius: 10px; background: var(--wash) }
.drop p { flex-basis: 100%; max-width: none; margin-top: 0; text-align: center }
#busy { margin-top: .75rem }
progress { flex: 0 1 20rem; accent-color: var(--accent) }
fieldset { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(14rem, 100%), 1fr)); align-items: end; gap: .6rem 1rem; min-width: 0; margin: 1rem 0; padding: 0; border: 0 }
legend { margin-bottom: .4rem; padding: 0; font-weight: 600 }
fieldset label { color: var(--muted); font-size: .85rem }
fieldset input, fieldset select { display: block; width: 100%; color: var(--ink) !important; font-size: 1rem !important }
article { margin: 1rem 0; padding: .75rem 1rem; border: 1px solid var(--rule); border-radius: 10px }
article h3 { flex: 1 1 10rem; margin: 0 }
iframe { width: 100%; height: 85vh; border: 1px solid var(--rule); border-radius: 8px }
.strip { position: relative; height: 4rem }
.trace, .strip input { position: absolute; inset: 0; height: 100% }
.trace { margin: 0 6px; background: var(--wash); mask: linear-gradient(to right, #0004 var(--from), #000 0 var(--to), #0004 0) }
.trace svg { width: 100%; height: 100% }
.trace polyline { fill: none; stroke: var(--ink); vector-effect: non-scaling-stroke }
.strip input { width: 100%; margin: 0; background: none; appearance: none; pointer-events: none }
.strip input::-webkit-slider-thumb { width: 12px; height: 4rem; border-radius: 4px; background: var(--accent); appearance: none; cursor: ew-resize; pointer-events: auto }
.strip input::-moz-range-thumb { width: 12px; height: 4rem; border: 0; border-radius: 4px; background: var(--accent); cursor: ew-resize; pointer-events: auto }
`;
