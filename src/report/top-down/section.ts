import {type Content, type Html, html, jsonScript, svg} from '../html.js';
import type {Section} from '../page.js';
import {REPLAY_ASSETS} from './assets.js';
import type {Clip} from './browser/clip.js';
import {clipOf} from './clip.js';
import type {Scene} from './scene.js';

/** What a page's replay holds at most. */
const MOST_SCENES = 6;
const MOST_SECONDS = 240;
const SPEEDS = [0.25, 0.5, 1, 2, 4];

const mover = (role: string): Html =>
  svg`<g class="${role}"><path class="route"/><path class="trail"/><path class="body"/></g>`;

const CONTROLS = html`<div class="controls screen-only">
  <button name="play" data-key=" ">Play</button>
  <input name="time" type="range" min="0" value="0" aria-label="Time" />
  <span class="clock"></span>
  <select name="speed" aria-label="Playback speed">
    ${SPEEDS.map(speed => html`<option value="${speed}" ${speed === 1 && 'selected'}>${speed}×</option>`)}
  </select>
  <button data-key="-" aria-label="Zoom out">−</button>
  <button data-key="+" aria-label="Zoom in">+</button>
  <button data-key="0">Fit</button>
  <button name="follow" data-key="f" aria-pressed="false">Follow</button>
</div>`;

const KEYS = html`<p class="note screen-only">
  Click the view or tab to it. <kbd>Space</kbd> plays, <kbd>J</kbd> <kbd>L</kbd> move a second, <kbd>,</kbd>
  <kbd>.</kbd> a frame, <kbd>Home</kbd> <kbd>End</kbd> to either end. Arrows or a drag pan, <kbd>+</kbd> <kbd>-</kbd> or
  the wheel zoom, <kbd>0</kbd> fits, <kbd>F</kbd> follows.
</p>`;

function player(names: string[], clips: Clip[]): Html {
  return html`<div class="replay" hidden>
    <div class="view" tabindex="0" role="application" aria-label="The run from above. Space plays, arrows pan.">
      ${svg`<svg aria-hidden="true"><g class="ground"><path class="grid"/>${mover('measured')}${mover('ghost')}</g></svg>`}
      <span class="grid-size note"></span>
    </div>
    <div class="telemetry">
      <select name="scene" aria-label="Run">
        ${names.map((name, index) => html`<option value="${index}">${name}</option>`)}
      </select>
      <ul class="legend">
        <li class="key-measured">Measured</li>
        <li class="key-ghost">The model's ghost</li>
      </ul>
      <table>
        <thead>
          <tr>
            <th scope="col">Telemetry</th>
            <th scope="col" class="number">Measured</th>
            <th scope="col" class="number">Model</th>
          </tr>
        </thead>
        <tbody></tbody>
      </table>
      <p class="apart">Distance apart: <b></b></p>
      <p class="scene-note note"></p>
    </div>
    ${CONTROLS} ${KEYS} ${jsonScript(clips)}
  </div>`;
}

/** A page's top-down replay of its first few scenes. Undefined where none has a track. */
export function replaySection(scenes: readonly Scene[], introduction: Content): Section | undefined {
  const offered = scenes.slice(0, MOST_SCENES);
  const shown = offered.flatMap(scene => {
    const clip = clipOf(scene, MOST_SECONDS / offered.length);
    return clip ? [{name: scene.name, clip}] : [];
  });
  if (shown.length === 0) return undefined;
  const leftOut = scenes.length > MOST_SCENES && `It holds ${shown.length} of the ${scenes.length} runs.`;
  const body = html`<p>${introduction} ${leftOut}</p>
    <noscript><p class="note">The replay needs JavaScript.</p></noscript>
    ${player(
      shown.map(({name}) => name),
      shown.map(({clip}) => clip),
    )}`;
  return {id: 'replay', title: 'Replay', body, assets: REPLAY_ASSETS};
}
