import {COLOURS, FONT, MUTED, RULE} from './theme.js';

export const STYLESHEET = `
:root { --paper: #fff; --ink: ${COLOURS.ink}; --muted: ${MUTED}; --rule: ${RULE}; --wash: #f5f7f9; --accent: ${COLOURS.blue}; color-scheme: light }
* { box-sizing: border-box }
[hidden] { display: none !important }
body { max-width: 66rem; margin: 0 auto; padding: 2.25rem 1.5rem 3rem; background: var(--paper); color: var(--ink); font: 15px/1.5 ${FONT}; overflow-wrap: anywhere }
h1, h2, h3 { line-height: 1.2; break-after: avoid }
h1 { margin: 0; font-size: 2rem; letter-spacing: -.01em }
h2 { margin: 0 0 .75rem; font-size: 1.35rem }
h3 { margin: 1.75rem 0 .5rem; font-size: 1.05rem }
p, ul, ol { max-width: 54rem; margin: .6rem 0 }
a { color: var(--accent) }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
code, kbd, pre { font: .88em ui-monospace, Menlo, Consolas, monospace }
pre { padding: .75rem 1rem; border-radius: 6px; background: var(--wash); white-space: pre-wrap }
kbd { padding: 0 .3em; border: 1px solid var(--rule); border-radius: 3px; background: var(--wash) }
section { margin-top: 2rem; padding-top: 1.5rem; border-top: 1px solid var(--rule) }
nav { display: flex; flex-wrap: wrap; gap: .3rem 1.1rem; margin-top: 1.5rem; font-size: .9rem }
footer { margin-top: 2.5rem; padding-top: 1rem; border-top: 1px solid var(--rule) }
footer, .muted, .note, .kind, .why, dt, figcaption p { color: var(--muted) }
footer, .note, .why, .tiles dt, .tiles .muted, figcaption p { font-size: .85rem }
.kind { margin: 0 0 .35rem; font-size: .8rem; letter-spacing: .06em; text-transform: uppercase }
.heading { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem .75rem }
.heading .badge { padding: .15rem .75rem; font-size: 1rem }
.verdict { max-width: none; font-size: 1.1rem; line-height: 1.45 }

.good { --tone: #00624a; --tint: #e0f4ec }
.info { --tone: #005a8d; --tint: #e3f0f9 }
.warning { --tone: #7a4f00; --tint: #fdf2d7 }
.bad { --tone: #a03400; --tint: #fde8dd }
.neutral { --tone: #47515c; --tint: #eceff2 }
.badge { display: inline-block; padding: 0 .55em; border-radius: 1em; background: var(--tint); color: var(--tone); font-size: .8rem; font-weight: 600; white-space: nowrap }
.notice { margin: .5rem 0; padding: .5rem .9rem; border-left: 4px solid var(--tone); border-radius: 0 6px 6px 0; background: var(--tint) }

.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(11.5rem, 45%), 1fr)); gap: .75rem; margin: 1.25rem 0 }
.tiles > div { display: grid; grid-row: span 3; grid-template-rows: subgrid; gap: 0; padding: .7rem .8rem; border: 1px solid var(--rule); border-radius: 8px; break-inside: avoid }
.tiles dd { margin: .15rem 0 0 }
.tiles b { font-size: 1.35rem; font-weight: 600 }
.tiles .muted { display: inline-block }
.facts { display: grid; grid-template-columns: minmax(6rem, max-content) minmax(50%, 1fr); gap: .25rem 1.25rem; margin: .75rem 0 }
.facts dd { margin: 0 }

.card-title { display: none }
table { width: 100%; margin: .5rem 0; border-collapse: collapse; font-size: .92rem; font-variant-numeric: tabular-nums }
th, td { padding: .4rem .9rem .4rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: baseline }
thead th { border-bottom-color: var(--muted); color: var(--muted); font-size: .8rem; font-weight: 600; vertical-align: bottom; overflow-wrap: break-word }
tbody th { font-weight: 400 }
tr { break-inside: avoid }
th:last-child, td:last-child { padding-right: 0 }
.number { text-align: right }
td.number { white-space: nowrap }
.estimates { table-layout: fixed }
.estimates thead th:nth-child(1) { width: 31% }
.estimates thead th:nth-child(2) { width: 22% }
.estimates thead th:nth-child(3) { width: 7rem }
.estimates th code { display: block; color: var(--muted); font-size: .75rem }
.estimates.known thead th:nth-child(1) { width: 48% }
.estimates.known thead th:nth-child(2) { width: 27% }
.estimates.known th code { display: inline; margin-left: .3rem }
.estimates .group th { padding-top: 1rem; font-weight: 700 }
.findings { max-width: none; padding: 0; list-style: none }
.findings li { padding: .6rem 0; border-bottom: 1px solid var(--rule); break-inside: avoid }
.findings li:last-child { border: 0 }
.findings p { margin: .2rem 0 0 }
.speeds { margin-top: 0 }
.speeds td { text-align: right; white-space: nowrap }
header .figures { align-items: start; gap: .5rem 2rem; margin: 0 }
header .figures .notice { margin: 0 }
details { margin: .75rem 0 }
summary { color: var(--accent); cursor: pointer }

.figures { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1.5rem 2rem; margin: 1.25rem 0 }
figure { min-width: 0; margin: 1.25rem 0; break-inside: avoid }
.figures > figure { margin: 0 }
figure.wide { grid-column: 1 / -1 }
figure > b { display: block; margin-bottom: .2rem; font-weight: 600 }
figcaption p { margin: .25rem 0 0 }
.plot { min-height: var(--height); touch-action: pan-y; user-select: none }
.plot:has(svg) { min-height: 0 }
.plot svg { display: block; max-width: 100%; height: auto }
html #vg-tooltip-element { border-color: var(--rule); background: var(--paper); color: var(--ink); font: .8rem ${FONT} }
html #vg-tooltip-element h2 { margin: 0 0 .2rem; font-size: 1em }
html #vg-tooltip-element table { width: auto; margin: 0; font-size: 1em }
html #vg-tooltip-element table tr td { padding: 0 .3rem 0 0; border: 0; color: inherit }

@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #14181d; --ink: #e4e8ec; --muted: #a0abb7; --rule: #323a44; --wash: #1d232a; --accent: ${COLOURS.sky}; color-scheme: dark }
  .good { --tone: #6fdcb8; --tint: #12332a }
  .info { --tone: #8ccbf2; --tint: #142d3f }
  .warning { --tone: #f3c969; --tint: #382c10 }
  .bad { --tone: #ffa67d; --tint: #402013 }
  .neutral { --tone: #bcc5ce; --tint: #272e36 }
  /* Pictures are drawn for paper. This swaps light for dark, and keeps each hue. */
  .plot svg, .legend i, .replay .view svg { filter: invert(.92) hue-rotate(180deg) }
}
@media screen and (max-width: 46rem) {
  body { padding: 1.25rem 1rem 2rem }
  h1 { font-size: 1.55rem }
  .verdict { font-size: 1.05rem }
  .tiles b { font-size: 1.15rem }
  .figures { grid-template-columns: minmax(0, 1fr) }
  .facts { display: block }
  .facts dd { margin-bottom: .5rem }
  table { font-size: .85rem }
  .cards, .cards tbody { display: block }
  .cards thead { display: none }
  .cards tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(6.2rem, 1fr)); gap: .25rem .75rem; padding: .6rem 0; border-bottom: 1px solid var(--rule) }
  table.cards :is(th, td) { padding: 0; border: 0; text-align: left; white-space: normal }
  thead th:first-child { width: 38% }
  .cards td:first-child { grid-column: 1 / -1; font-weight: 600 }
  .cards .note { font-weight: 400 }
  .cards td:not(.number):last-child, .cards td:has(div > div + div) { grid-column: 1 / -1 }
  .cards td:has(> div:empty) { display: none }
  .cards td + td .card-title { display: block; color: var(--muted); font-size: .75rem }
  th, td { padding-right: .5rem }
  .estimates tr { grid-template-columns: minmax(0, 1fr) auto; row-gap: .1rem }
  .estimates th { grid-column: 1 / -1 }
  .estimates th code { display: inline }
}
@media print {
  @page { margin: 16mm }
  html { font-size: 9pt }
  body { max-width: none; padding: 0; font-size: 1rem; print-color-adjust: exact }
  nav, .screen-only { display: none !important }
  details::details-content { content-visibility: visible }
  h2 + p, h3 + p, tr.group, summary { break-after: avoid; break-inside: avoid }
  /* A grid breaks between pages where it likes, and leaves its heading behind. */
  main .figures { display: block; font-size: 0 }
  main .figures > figure { display: inline-block; width: 50%; padding: 0 .6rem 1rem 0; font-size: 1rem; vertical-align: top }
  main .figures > figure.wide { width: 100% }
}
`;
