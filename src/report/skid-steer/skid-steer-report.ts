import {formatEstimate, significant} from '../../domain/estimate.js';
import {MULTIPLIERS, SKID_STEER_VALUES, type SkidSteerValue} from '../../domain/skid-steer.js';
import type {SkidSteerOutcome} from '../../identify/skid-steer/identify-skid-steer.js';
import {listed} from '../../domain/list.js';
import {facts, notice, verdict} from '../blocks.js';
import {chartGrid} from '../chart/figure.js';
import {percent} from '../format.js';
import {type Html, html} from '../html.js';
import {renderPage} from '../page.js';
import {type EstimateRow, estimateTable, findingList} from '../tables.js';
import {viewerSection} from '../viewer/section.js';
import {chartsOf, runsOf} from './pictures.js';

const MULTIPLIER_MEANINGS = ['Effective track over nominal separation', 'Left wheels', 'Right wheels'];

function lead({identification}: SkidSteerOutcome): Html {
  const {parameters, multipliers, yaw_rate_error: error, simulated} = identification;
  const open = Object.entries(parameters).flatMap(([name, {label}]) => (label === 'provisional' ? name : []));
  const track =
    parameters.track.label === 'identified'
      ? `The robot turns as if its wheels were ${formatEstimate(parameters.track)} m apart, ${significant(multipliers.wheel_separation_multiplier.value)} times their separation.`
      : 'This log does not give the effective track.';
  const gain =
    error !== null &&
    `On this log, the yaw rate that the wheels predict is ${percent(error.fitted)} off with the fit and ${percent(error.nominal)} off without it.`;
  return html`${verdict(html`${track} ${gain}`)}
  ${open.length > 0 && notice('warning', `Not identified: ${listed(open)}. The table says why, and what to drive.`)}
  ${simulated && notice('info', 'The log is simulated: these values describe no real robot.')}`;
}

function valueRows({identification: {parameters, multipliers}}: SkidSteerOutcome): EstimateRow[] {
  return [
    ...(Object.keys(SKID_STEER_VALUES) as SkidSteerValue[]).map(name => ({
      ...SKID_STEER_VALUES[name],
      name,
      estimate: parameters[name],
      group: 'The robot',
    })),
    ...MULTIPLIERS.map((name, i) => ({
      name,
      meaning: MULTIPLIER_MEANINGS[i],
      estimate: multipliers[name],
      group: 'For diff_drive_controller',
    })),
  ];
}

export function renderSkidSteerReport(outcome: SkidSteerOutcome): string {
  const {label, simulated, log, nominal, findings, lag_reference: reference} = outcome.identification;
  const values = html`${estimateTable(valueRows(outcome))}
    <p class="note">
      Error bars are one standard deviation. The lag is measured to the ${reference}, and includes its latency. The
      values hold for the surface and the load that the log was driven with.
    </p>`;
  const inputs = facts([
    ['Log', log.name],
    ['SHA-256', html`<code>${log.sha256}</code>`],
    ['Driving that was fitted', `${log.seconds.toFixed(0)} s`],
    ['Left wheels', log.sources.left],
    ['Right wheels', log.sources.right],
    ['Gyro', log.sources.gyro ?? 'None'],
    ['Pose', log.sources.pose ?? 'None'],
    ['Nominal wheel radius', `${nominal.wheel_radius} m`],
    ['Nominal wheel separation', `${nominal.wheel_separation} m`],
  ]);
  return renderPage({
    kind: 'Skid-steer report',
    title: log.name,
    label,
    simulated,
    lead: lead(outcome),
    sections: [
      {id: 'values', title: 'Values', body: values},
      {id: 'signals', title: 'Measured and modelled', body: chartGrid(chartsOf(outcome))},
      viewerSection(
        'The log against time',
        html`<p>
          The model gets only the wheel speeds, so its position error grows with time, as that of odometry does.
        </p>`,
        runsOf(outcome),
      ),
      {id: 'findings', title: 'Findings', body: findingList(findings)},
      {id: 'inputs', title: 'Inputs', body: inputs},
    ],
  });
}
