import {parameter} from '../../domain/parameters.js';
import type {Forecast, Plan} from '../../simulate/plan.js';
import {chartGrid} from '../chart/render.js';
import {
  type Column,
  type Section,
  counted,
  html,
  listed,
  notice,
  percent,
  renderPage,
  table,
  verdict,
} from '../toolkit.js';
import {commandDiagram, pathDiagram} from './diagrams.js';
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
const PAGE_PER_LOG = {style: '@media print { section[id^="log-"] { break-before: page; border: 0 } }'};

const RUN_COLUMNS: Column<RunSummary>[] = [
  {title: 'Run', cell: ({name}) => name},
  {title: 'Start', cell: ({starts}) => starts.map(start => html`<div>☐ ${startText(start)}</div>`)},
  {title: 'Steering command', cell: steerText},
  {title: 'Speed (m/s)', cell: speedText},
  {title: 'Seconds', cell: ({seconds}) => seconds.toFixed(0), numeric: true},
  {title: 'Needs', cell: ({needs}) => spaceText(needs), numeric: true},
];

function safetySection({margins, rig, car, driveTopic}: Plan, {grip}: PlanSummary): Section {
  const wheelbase = Number(rig.settings['car.lf']) + Number(rig.settings['car.lr']);
  const drift = (margins.steer_offset * TRIM_DISTANCE ** 2) / (2 * wheelbase);
  const [least, most] = [-1, 1].map(side => (grip * (1 + side * margins.grip)).toFixed(2));
  const trim =
    car.earlier?.parameters.steer_offset?.label === 'identified'
      ? 'The commands allow for the fitted steering offset and gains. If the trim or vesc.yaml has changed since the fit, fit a new skidpad and plan again.'
      : `Trim the steering first, so that the car drifts under ${drift.toFixed(2)} m in ${TRIM_DISTANCE} m of straight driving. Fit the skidpad and plan again before any straight, and the rest will need less room.`;
  const body = html`${notice('warning', 'The bags drive open loop. The car does not see the edge of the space, or anyone in it.')}
    <ol>
      <li>Play each bag once with the wheels off the ground. A run to the left must steer to the left.</li>
      <li>
        The bags publish on <code>${driveTopic}</code>, so they go through your mux. Keep the deadman switch in your
        hand, and check that letting go stops the car. Stopping the player does not brake it.
      </li>
      <li>
        Stop every other node that publishes on <code>${driveTopic}</code>. Do not play with <code>--loop</code> or
        <code>--rate</code>.
      </li>
      <li>${trim}</li>
      <li>
        The speeds are for a friction of ${grip.toFixed(2)}. The paths allow for ${least} to ${most}, a steering gain
        that is off by ${percent(margins.steer_gain, 0)} and a speed that is off by ${percent(margins.speed, 0)}. On a
        polished, dusty or wet floor, plan again with <code>--grip 0.5</code>.
      </li>
      <li>
        Keep recording while you carry the car to its next start. Every bag begins parked and ends at a standstill.
      </li>
    </ol>`;
  return {id: 'before', title: 'Before you drive', body};
}

async function logSection(plan: Plan, summary: PlanSummary, index: number): Promise<Section> {
  const {definition, runs, ballastMass, steered} = plan.tasks[index];
  const {name, parameters, size, runs: rows} = summary.logs[index];
  const commands = [
    `ros2 bag record -s mcap -o ${name} ${plan.driveTopic} ${RECORDED_TOPICS}`,
    ...(steered ? [] : ['# In a second terminal, one at a time:']),
    ...rows.flatMap(({bag, repeat}) =>
      bag ? `ros2 bag play -s mcap ${bag}${repeat > 1 ? `  # ${repeat} times` : ''}` : [],
    ),
  ];
  const body = [
    html`<p>
      ${definition.summary} ${parameters.length > 0 && `For ${listed(parameters)}.`}
      ${size < 1 && `It is shrunk to ${percent(size, 0)} of its full size, to fit the space.`}
    </p>`,
    ballastMass > 0 && notice('info', `Add ${ballastMass} kg. ${definition.ballast?.how}`),
    steered &&
      notice(
        'info',
        `There is no room to play a bag. Steer by hand, or give your own controller the waypoints in ${listed(rows.map(({csv}) => csv))}.`,
      ),
    rows.some(run => run.may_spin) &&
      notice('warning', 'The car may spin here. Let go of the deadman switch if it does.'),
    html`<ul>
      ${definition.how.map(line => html`<li>${line}</li>`)}
    </ul>`,
    table(`Runs of ${name}`, RUN_COLUMNS, rows),
    html`<pre>${commands.join('\n')}</pre>`,
    await chartGrid(
      runs.flatMap(run => [pathDiagram(run, name === 'track' ? undefined : plan.space), commandDiagram(run)]),
    ),
  ];
  return {id: `log-${name}`, title: `${index + 1}. ${name}`, body, assets: PAGE_PER_LOG};
}

function forecastSection({expected, rehearsals}: PlanSummary): Section | false {
  const columns: Column<Forecast>[] = [
    {title: 'Value', cell: ({name}) => html`${parameter(name).meaning} <code>${name}</code>`},
    {title: 'Now', cell: nowText},
    {title: 'Expected error bar', cell: expectedText},
    {
      title: 'Rehearsals that identified it',
      cell: ({identified}) => `${Math.round(identified * rehearsals)} of ${rehearsals}`,
      numeric: true,
    },
  ];
  const body = [
    html`<p>
      From ${counted(rehearsals, 'simulated rehearsal')} of these very runs, fitted as your logs will be. A real car,
      with play in its steering and a patchy floor, gives wider error bars.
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
      Run <code>slipx-id inspect</code> on each log before you pack up. Record a minute of ordinary laps too, and keep
      it out of the fit, to validate the car. Then list the logs in your session file, and fit it.
    </p>
    <pre>${['manoeuvres:', ...entries].join('\n')}</pre>`;
  return {id: 'after', title: 'Afterwards', body};
}

/** A sheet to print and take to the car park, with each log on pages of its own. */
export async function renderRunSheet(plan: Plan, summary: PlanSummary): Promise<string> {
  const drives = plan.tasks.length > 0;
  return renderPage({
    kind: 'Run sheet',
    title: summary.car,
    label: summary.label,
    simulated: summary.simulated,
    lead: [
      verdict(headline(summary)),
      html`<p>${summary.basis}</p>`,
      summary.skipped.map(({why, message}) => notice(why === 'no-room' ? 'warning' : 'neutral', message)),
    ],
    sections: [
      plan.tasks.some(({steered}) => !steered) && safetySection(plan, summary),
      forecastSection(summary),
      ...(await Promise.all(plan.tasks.map((_, index) => logSection(plan, summary, index)))),
      drives && afterSection(summary),
    ],
  });
}
