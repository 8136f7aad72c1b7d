// The page's markup. The build puts the scripts and the package's files into it.
import {READINGS, type ReadingName} from '../domain/bench-readings.js';
import {COLUMN_ROLES} from '../domain/session.js';
import {DIFFERENTIALS, LAYOUTS} from '../domain/vehicle.js';
import {titleWithUnit} from '../report/format.js';
import {type Content, html, Html, jsonScript} from '../report/html.js';
import {htmlDocument} from '../report/page.js';
import {PAGE_STYLE} from './style.js';

/** The browser itself refuses every request, so no log can leave. The readers of some logs compile their decoders. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; style-src 'unsafe-inline'; img-src data:; connect-src data:; frame-src blob:; form-action 'none'";

const TOPICS = {drive: 'Steering command', wheels: 'Wheel speed', imu: 'IMU', pose: 'Pose, or laser scan'};
const NEEDED: ReadingName[] = ['wheelbase', 'front_axle', 'rear_axle'];
const FURTHER: [title: string, readings: ReadingName[]][] = [
  ['Sizes', ['track_front', 'track_rear', 'wheel_diameter', 'length', 'width']],
  ['Tilt test, for the height of the centre of gravity', ['tilt_height', 'tilt_front_axle']],
  ['Pendulum, for the yaw inertia', ['string_length', 'string_spacing', 'swings', 'swing_time']],
  ['Values that you already know', ['mass', 'lf', 'lr', 'h_cog', 'izz']],
];

const field = (name: string, label: string, type = 'text'): Content =>
  html`<label>${label}<input name="${name}" type="${type}" step="any" autocomplete="off" /></label>`;
const choice = (name: string, label: string, options: readonly string[] = []): Content =>
  html`<label
    >${label}<select name="${name}">
      <option value="">Find it</option>
      ${options.map(option => html`<option>${option}</option>`)}
    </select></label
  >`;
const reading = (name: ReadingName): Content =>
  field(`readings.${name}`, titleWithUnit(READINGS[name].meaning, READINGS[name].unit));

const LOGS = html`<section>
  <h2>1. Your logs</h2>
  <div class="drop">
    <p>Drop a bag, a bag's folder or CSV files here.</p>
    <label class="button">Choose files<input id="files" type="file" multiple /></label>
    <label class="button">Choose a folder<input id="folder" type="file" webkitdirectory /></label>
    <button id="demo" type="button">Try a simulated log</button>
  </div>
  <div id="drop-note" role="alert"></div>
  <div id="logs"></div>
  <details id="choices" hidden>
    <summary>Correct a topic or a column</summary>
    <p class="note">
      A choice here holds for all the logs. It is what a message means by a flag such as <code>--column</code>.
    </p>
    <fieldset id="topics">
      <legend>Topics</legend>
      ${Object.entries(TOPICS).map(([role, label]) => choice(`topics.${role}`, label))}
      ${field('hints.namespace', 'Namespace, for one car of several')}
    </fieldset>
    <fieldset id="columns">
      <legend>Columns</legend>
      ${COLUMN_ROLES.map(role => choice(`columns.${role}`, role))}
      ${field('hints.rate', 'Rows a second, with no time column', 'number')}
    </fieldset>
  </details>
</section>`;

const CAR = html`<section>
  <h2>2. Your car</h2>
  <p>
    Any field may stay blank. Without the wheelbase and the two weights, the fit assumes a stock F1TENTH chassis and the
    car is only provisional. A number may carry its unit, as in 330 mm or 1850 g.
  </p>
  <fieldset>
    <legend>With the battery in, one axle at a time on a kitchen scale</legend>
    ${NEEDED.map(reading)}
  </fieldset>
  <fieldset>
    <legend>Names and drivetrain</legend>
    ${field('names.name', 'Name of the car')} ${field('names.surface', 'Floor, such as asphalt')}
    ${field('names.compound', 'Tyres, such as rubber')} ${field('names.contributor', 'Your team')}
    ${choice('names.layout', 'Driven wheels', LAYOUTS)}
    ${choice(
      'names.differential',
      'Differential',
      DIFFERENTIALS.filter(kind => kind !== 'lsd'),
    )}
  </fieldset>
  <details>
    <summary>More measurements, for smaller error bars</summary>
    ${FURTHER.map(
      ([title, readings]) =>
        html`<fieldset>
          <legend>${title}</legend>
          ${readings.map(reading)}
        </fieldset>`,
    )}
  </details>
</section>`;

const FIT = html`<section>
  <h2>3. Fit</h2>
  <button id="fit" class="main">Fit the car</button>
  <div id="busy" hidden>
    <progress aria-label="Progress"></progress> <span id="activity"></span>
    <button id="stop" type="button">Stop</button>
  </div>
  <div id="refusal" role="alert"></div>
</section>`;

const RESULT = html`<section id="result" hidden>
  <h2 tabindex="-1">4. Result</h2>
  <p class="downloads">
    <a id="car" class="button" download="fitted_car.zip">Download the car</a>
    <button id="exports" type="button">Download the exports</button>
    <a id="session" class="button" download="session.yaml">Download the session</a>
  </p>
  <p class="note">
    To repeat this fit on the command line, put the session beside the logs and run
    <code>slipx-id fit session.yaml</code>.
  </p>
  <iframe id="report" title="The report" sandbox="allow-scripts"></iframe>
  <h3>Beside the registry's cars</h3>
  <div id="comparison"></div>
</section>`;

export interface PageParts {
  script: string;
  worker: string;
  /** A zip of the package's files, in base64. */
  assets: string;
  licences: string;
}

export function renderWebPage({script, worker, assets, licences}: PageParts): string {
  const body = html` <header>
      <h1>slipx-id</h1>
      <p>
        Find your racecar's tyres, servo and motor from a log of its driving. It all runs in this tab: no log leaves
        your computer.
      </p>
      <noscript><p>This page needs JavaScript.</p></noscript>
    </header>
    <main>
      <form>${LOGS} ${CAR} ${FIT}</form>
      ${RESULT}
    </main>
    <footer class="screen-only">
      <details>
        <summary>Licences</summary>
        <pre>${licences}</pre>
      </details>
    </footer>
    ${jsonScript(worker, 'worker')} ${jsonScript(assets, 'assets')} ${new Html(`<script>${script}</script>`)}`;
  return htmlDocument('slipx-id', POLICY, PAGE_STYLE, body);
}
