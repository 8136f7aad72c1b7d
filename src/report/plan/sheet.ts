import {isIdentified} from '../../domain/identification.js';
import {parameter} from '../../domain/parameters.js';
import type {Forecast, Plan} from '../../simulate/plan.js';
import {listed} from '../../domain/list.js';
import {list, notice, verdict} from '../blocks.js';
import {chartFigure} from '../chart/figure.js';
import {counted, percent} from '../format.js';
import {type Html, html} from '../html.js';
import {renderPage, type Section} from '../page.js';
import {type Column, table} from '../tables.js';
import {pathDiagram} from './diagrams.js';
import {
  expectedText,
  headline,
  nowText,
  type PlanSummary,
  type RunSummary,
  spaceText,
  speedText,
  startText,
  steerText,
} from './summary.js';

const RECORDED_TOPICS =
  '/scan /ackermann_cmd /sensors/servo_position_command /sensors/core /sensors/imu/raw /odom /pf/pose/odom /tf /tf_static';
/** Metres of straight driving over which the trim is checked. */
const TRIM_DISTANCE = 5;
const LOG_STYLE = `
.log { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 0 1.5rem }
.log figure { margin: 0 }
.log ul { padding-left: 1.2rem }
.log td { overflow-wrap: break-word }
.log td div div { white-space: nowrap }
@media screen and (max-width: 46rem) {
  .log { display: block }
  .log .cards td:nth-child(2) { grid-column: 1 / -1 }
}
@media print {
  html { font-size: 8pt }
  section[id^="log-"] { margin-top: .5rem; padding-top: .6rem; break-inside: avoid }
  .log + pre { margin: .3rem 0; padding: .3rem .6rem }
}
`;

const RUN_COLUMNS: Column<RunSummary>[] = [
  {
    title: 'Run',
    cell: ({name, seconds, needs}) =>
      html`${name}
        <div class="note">${seconds.toFixed(0)} s, ${spaceText(needs)}</div>`,
  },
  {title: 'Start', cell: ({starts}) => starts.map(start => html`<div>☐ ${startText(start)}</div>`)},
  {title: 'Steering (rad)', cell: steerText},
  {title: 'Speed (m/s)', cell: speedText},
];

function safetyNotice({margins, rig, car, driveTopic}: Plan): Html {
  const wheelbase = Number(rig.settings['car.lf']) + Number(rig.settings['car.lr']);
  const drift = (margins.steer_offset * TRIM_DISTANCE ** 2) / (2 * wheelbase);
  const trim =
    car.earlier && isIdentified(car.earlier, 'steer_offset')
      ? 'If the steering trim or vesc.yaml has changed since the fit, fit a new skidpad and plan again.'
      : `Trim the steering, so that the car drifts less than ${drift.toFixed(2)} m in ${TRIM_DISTANCE} m.`;
  return notice(
    'warning',
    html`<b>The car does not see walls or people.</b> Hold the deadman switch, and check that the car stops when you let
      go: stopping the bag does not brake it. Stop all other nodes that publish on <code>${driveTopic}</code>. Play each
      bag once with the wheels in the air: a left run must steer left. Never use <code>--loop</code> or
      <code>--rate</code>. ${trim}`,
  );
}

function marginsSection({margins}: Plan, {grip, basis}: PlanSummary): Section {
  const [least, most] = [-1, 1].map(side => (grip * (1 + side * margins.grip)).toFixed(2));
  const body = html`<p>
    ${basis} The grey paths allow for a friction of ${least} to ${most}, a steering gain that is wrong by
    ${percent(margins.steer_gain, 0)} and a speed that is wrong by ${percent(margins.speed, 0)}. If you fit the skidpad
    first and plan again, the other runs need less space.
  </p>`;
  return {id: 'margins', title: 'Safety margins', body};
}

function logSection(plan: Plan, summary: PlanSummary, index: number): Section {
  const {definition, runs, ballastMass, steered} = plan.tasks[index];
  const {name, parameters, size, runs: rows} = summary.logs[index];
  const commands = [
    `ros2 bag record -s mcap -o ${name} ${plan.driveTopic} ${RECORDED_TOPICS}`,
    ...(steered ? [] : ['# In a second terminal, one at a time:']),
    ...rows.flatMap(({bag, repeat}) =>
      bag ? `ros2 bag play -s mcap ${bag}${repeat > 1 ? `  # ${repeat} times` : ''}` : [],
    ),
  ];
  const instructions = [
    html`<p>
      ${definition.summary} ${parameters.length > 0 && `For ${listed(parameters)}.`}
      ${size < 1 && `It is ${percent(size, 0)} of its full size, to fit the space.`}
    </p>`,
    ballastMass > 0 && notice('info', `Add ${ballastMass} kg. ${definition.ballast?.how}`),
    steered &&
      notice(
        'info',
        `There is no room to play a bag. Steer by hand, or give your own controller the waypoints in ${listed(rows.map(({csv}) => csv))}.`,
      ),
    rows.some(run => run.may_spin) &&
      notice('warning', 'The car may spin here. Let go of the deadman switch if it does.'),
    html`<details ${steered ? 'open' : html`class="screen-only"`}>
      <summary>How to drive it by hand</summary>
      ${list('bullets', definition.how)}
    </details>`,
    table(`Runs of ${name}`, RUN_COLUMNS, rows),
  ];
  const body = html`<div class="log">
      <div>${instructions}</div>
      ${chartFigure(pathDiagram(runs, name === 'track' ? undefined : plan.space))}
    </div>
    <pre>${commands.join('\n')}</pre>`;
  return {id: `log-${name}`, title: `${index + 1}. ${name}`, body, style: LOG_STYLE};
}

function forecastSection({expected, rehearsals}: PlanSummary): Section | false {
  const columns: Column<Forecast>[] = [
    {title: 'Value', cell: ({name}) => html`${parameter(name).meaning} <code>${name}</code>`},
    {title: 'Now', cell: nowText},
    {title: 'Expected error bar', cell: expectedText},
    {
      title: 'Simulations that identified it',
      cell: ({identified}) => `${Math.round(identified * rehearsals)} of ${rehearsals}`,
      numeric: true,
    },
  ];
  const body = [
    html`<p>
      These runs were simulated and fitted ${counted(rehearsals, 'time')}. A real car, with play in its steering and an
      uneven floor, gives wider error bars.
    </p>`,
    table('Expected error bars', columns, expected),
  ];
  return expected.length > 0 && {id: 'expected', title: 'What to expect', body};
}

function afterSection({logs}: PlanSummary): Section {
  const entries = logs.map(
    ({name, manoeuvre, ballast_mass: ballast}) =>
      `  - {bag: ${name}, role: ${manoeuvre}${ballast ? `, ballast_mass: ${ballast}` : ''}}`,
  );
  const body = html`<p>
      Keep recording while you carry the car to its next start. Run <code>slipx-id inspect</code> on each log before you
      pack up. Record a minute of ordinary laps too, and keep it out of the fit, to validate the car. Then list the logs
      in your session file, and fit it.
    </p>
    <pre>${['manoeuvres:', ...entries].join('\n')}</pre>`;
  return {id: 'after', title: 'Afterwards', body};
}

/** A sheet to print and take to the car park, which starts with the first run. */
export function renderRunSheet(plan: Plan, summary: PlanSummary): string {
  const drives = plan.tasks.length > 0;
  const playsBags = plan.tasks.some(({steered}) => !steered);
  return renderPage({
    kind: 'Run sheet',
    title: summary.car,
    label: summary.label,
    simulated: summary.simulated,
    lead: [
      verdict(headline(summary)),
      playsBags && safetyNotice(plan),
      playsBags &&
        notice(
          'neutral',
          html`The speeds are for a friction of ${summary.grip.toFixed(2)}. On a polished, dusty or wet floor, plan
            again with <code>--grip 0.5</code>.`,
        ),
    ],
    sections: [
      ...plan.tasks.map((_, index) => logSection(plan, summary, index)),
      summary.skipped.length > 0 && {
        id: 'skipped',
        title: 'Left out',
        body: summary.skipped.map(({message}) => html`<p>${message}</p>`),
      },
      drives && afterSection(summary),
      marginsSection(plan, summary),
      forecastSection(summary),
    ],
  });
}
