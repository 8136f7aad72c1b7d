// One log at a time: its signals against time, beside its replay from above.
import {totalLength} from '../../signal/spans.js';
import {folded} from '../blocks.js';
import type {RunData} from '../browser/player.js';
import {type Content, type Html, html, jsonScript, svg} from '../html.js';
import type {Section} from '../page.js';
import {clipOf, FRAME_SECONDS} from '../top-down/clip.js';
import type {ViewedRun} from './run.js';
import {VIEWER_STYLE} from './style.js';
import {timeFigure} from './time-figure.js';

/** Of all a page's logs together, which is about 3 MB. Beyond that, all are thinned alike. */
const MOST_SAMPLES = 100_000;
const MOST_FRAMES = 20_000;
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const NO_POSE = 'The log has no pose, so only the model is drawn.';

const mover = (role: string): Html =>
  svg`<g class="${role}"><path class="route"/><path class="trail"/><path class="body"/></g>`;

const REPLAY = html`<div class="replay">
  <div class="view" tabindex="0" role="application" aria-label="The run from above. Space plays, arrows pan.">
    ${svg`<svg aria-hidden="true"><g class="ground"><path class="grid"/>${mover('measured')}${mover('ghost')}</g></svg>`}
    <span class="grid-size note"></span>
  </div>
  <div class="buttons screen-only">
    <button data-key="-" aria-label="Zoom out from the car">−</button>
    <button data-key="+" aria-label="Zoom in on the car">+</button>
    <button data-key="0">Whole path</button>
    <button name="follow" data-key="f" aria-pressed="false">Follow</button>
  </div>
  <ul class="legend">
    <li class="key-measured"><i></i>Measured</li>
    <li class="key-ghost"><i></i>Model</li>
    <li class="apart">Distance apart: <b></b></li>
  </ul>
  <p class="scene-note note"></p>
</div>`;

const KEYS = folded(
  'Mouse and keys',
  html`<p class="note">
    Point at a chart to move the cursor. Drag it to pan, use <kbd>Ctrl</kbd> and the wheel to zoom, and double-click to
    see all. <kbd>Space</kbd> plays. <kbd>J</kbd> and <kbd>L</kbd> move 1 s, <kbd>,</kbd> and <kbd>.</kbd> move 0.05 s.
    In the charts, <kbd>I</kbd> zooms in, <kbd>O</kbd> zooms out and <kbd>A</kbd> shows all. In the replay,
    <kbd>+</kbd> and <kbd>-</kbd> zoom, the arrows pan, <kbd>0</kbd> shows the whole path and <kbd>F</kbd> follows the
    car.
  </p>`,
);

function controls(runs: readonly ViewedRun[]): Html {
  return html`<div class="controls buttons screen-only">
    <select name="run" aria-label="Log" ${runs.length === 1 && 'hidden'}>
      ${runs.map(({name}, index) => html`<option value="${index}">${name}</option>`)}
    </select>
    <button name="play" data-key=" ">Play</button>
    <input name="time" type="range" step="${FRAME_SECONDS}" aria-label="Time" />
    <span class="clock"></span>
    <select name="speed" aria-label="Playback speed">
      ${SPEEDS.map(speed => html`<option value="${speed}" ${speed === 1 && 'selected'}>${speed}×</option>`)}
    </select>
    <button data-key="o" aria-label="Zoom the charts out">−</button>
    <button data-key="i" aria-label="Zoom the charts in">+</button>
    <button data-key="a">Whole log</button>
  </div>`;
}

/** A page has one at most. An element with `data-run` chooses the run of that index. */
export function viewerSection(title: string, introduction: Content, runs: readonly ViewedRun[]): Section | false {
  const share = MOST_SAMPLES / runs.flatMap(run => run.charts).reduce((sum, {time}) => sum + time.length, 0);
  const step = Math.max(FRAME_SECONDS, totalLength(runs.map(({span}) => span)) / MOST_FRAMES);
  const data = runs.map(({span, scene, charts}): RunData => {
    const [first] = charts;
    const start =
      first?.time[Array.from(first.residual ?? first.lines[0].values).findIndex(Number.isFinite)] ?? span.from;
    return {span, start, clip: scene && clipOf(scene.measured ? scene : {...scene, note: NO_POSE}, {step})};
  });
  const panels = runs.map(
    ({name, note, span, charts}, index) =>
      html`<div class="run" hidden>
        ${runs.length > 1 && html`<h3>${name}</h3>`} ${note && html`<p class="note">${note}</p>`}
        ${charts.map(chart => timeFigure(chart, span, share))} ${jsonScript(data[index])}
      </div>`,
  );
  const thinned = `The logs are long, so the charts keep about ${Math.ceil(100 * share)}% of the samples: the highest and the lowest.`;
  const body = html`${introduction} ${share < 1 && html`<p class="note">${thinned}</p>`}
    <div id="viewer" class="viewer" hidden>
      ${controls(runs)}
      <div class="screen-only">${KEYS}</div>
      <div class="panels">${panels}${data.some(({clip}) => clip) && REPLAY}</div>
    </div>`;
  return runs.length > 0 && {id: 'logs', title, body, style: VIEWER_STYLE};
}
