// What a reader who stops after the first screen must know: can I trust it, how fast may I go, and what next.
import type {CalibrationLead} from '../../domain/calibration-lead.js';
import type {Car} from '../../domain/car.js';
import {formatEstimate} from '../../domain/estimate.js';
import {type Finding, groupFindings} from '../../domain/finding.js';
import {type Identification, isIdentified} from '../../domain/identification.js';
import {parameter} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import {orRefusal, Refusal} from '../../domain/refusal.js';
import type {FitOutcome} from '../../identify/outcome.js';
import {cornerSpeeds} from '../../pace/pace.js';
import {totalLength} from '../../signal/spans.js';
import {listed} from '../../domain/list.js';
import type {ValidationScores} from '../../validate/validation.js';
import {advice, badge, labelBadge, notice, type Tile, tiles, verdict} from '../blocks.js';
import {counted, quantity, unitText} from '../format.js';
import {type Content, html} from '../html.js';
import {speedText} from '../pace/words.js';
import {isKnown} from '../tables.js';
import {verdictNotice} from '../validation/scores.js';
import {isGripIdentified} from './handling.js';
import {nextAction} from './next-action.js';
import {CAR_GROUPS, estimateRows} from './values.js';

const GRIP = {mu_y0: 'Lateral friction', mu_y0_rear: 'Lateral friction, rear'};
const HEADLINES = {
  ...GRIP,
  c_alpha_f: 'Cornering stiffness, front',
  c_alpha_r: 'Cornering stiffness, rear',
};
/** Metres. */
const RADII = [1, 1.5, 2, 3, 4];
const MOST_FAULTS_SHOWN = 2;

function trust(
  {label, parameters, simulated}: Identification,
  findings: Finding[],
  scores?: ValidationScores,
): Content {
  const guessed = ['mass', 'lf', 'lr'].filter(name => parameters[name]?.label === 'provisional');
  const simulation = simulated
    ? 'These values describe a simulated car, and no real one.'
    : scores?.simulated && 'A held-out log is simulated, so its scores say nothing about the real car.';
  return [
    scores
      ? verdictNotice(scores)
      : notice('neutral', html`<b>Not tested.</b> No log was held out of the fit to test it.`),
    simulation && notice('neutral', html`<b>Simulated data.</b> ${simulation}`),
    label === 'provisional' &&
      guessed.length > 0 &&
      !findings.some(({code}) => code === 'stock-chassis') &&
      notice(
        'warning',
        html`<b>The car is provisional:</b> its ${listed(guessed)} ${guessed.length > 1 ? 'are' : 'is'} not known well
          enough. <a href="#values">Values</a> says why, under Chassis.`,
      ),
  ];
}

/** The gravest in full, and a count of the others. An assumed chassis touches every value, so it leads the warnings. */
function faults(findings: Finding[]): Content {
  const isChassis = ({code}: Finding): number => Number(code === 'stock-chassis');
  const groups = groupFindings(
    findings.filter(({severity}) => severity !== 'info').sort((a, b) => isChassis(b) - isChassis(a)),
  );
  const more = groups.length - MOST_FAULTS_SHOWN;
  return [
    groups
      .slice(0, MOST_FAULTS_SHOWN)
      .map(([{severity, message, log}]) =>
        notice(
          severity === 'error' ? 'bad' : 'warning',
          html`<b>${severity === 'error' ? 'Error' : 'Warning'}${log && ` in ${log}`}.</b> ${advice(message)}`,
        ),
      ),
    more > 0 && html`<p class="note"><a href="#findings">Findings</a> has ${more} more, and how to fix each.</p>`,
  ];
}

function tyreSentence(identification: Identification): string {
  const [front, rear] = ['c_alpha_f', 'c_alpha_r'].map(name => isIdentified(identification, name));
  const stiffness =
    front && rear
      ? 'Both cornering stiffnesses are identified.'
      : front || rear
        ? `Only the ${front ? 'front' : 'rear'} cornering stiffness is identified.`
        : 'The cornering stiffnesses are not identified.';
  const axle = isIdentified(identification, 'mu_y0') ? 'front' : isIdentified(identification, 'mu_y0_rear') && 'rear';
  const grip = isGripIdentified(identification)
    ? 'The lateral friction is identified.'
    : axle
      ? `The lateral friction is identified for the ${axle} tyres only.`
      : 'The lateral friction is not identified.';
  return `${stiffness} ${grip}`;
}

function countSentence({identification, logs}: FitOutcome): string {
  const labels = estimateRows(identification, CAR_GROUPS).flatMap(({estimate: {label}}) =>
    label === 'measured' ? [] : label,
  );
  const seconds = totalLength(logs.flatMap(log => log.windows)).toFixed(0);
  const earlier = identification.logs.length > logs.length ? ' and an earlier fit' : '';
  const identified = labels.filter(label => label === 'identified').length;
  return `${quantity(seconds, 's')} of driving in ${counted(logs.length, 'log')}${earlier} gave ${identified} of the car's ${labels.length} values.`;
}

function valueTiles({parameters}: Identification, titles: Record<string, string>, failed: boolean): Tile[] {
  return Object.entries(titles).flatMap(([name, title]) => {
    const estimate = parameters[name];
    if (!estimate) return [];
    return {
      name: parameters[`${name}_rear`] ? `${title}, front` : title,
      value: isKnown(estimate) ? formatEstimate(estimate) : 'Not identified',
      unit: isKnown(estimate) ? unitText(estimate.unit) : undefined,
      note: failed ? badge(estimate.label, 'neutral') : labelBadge(estimate.label),
    };
  });
}

/** As `pace` gives them. A car that failed its test gets none. */
function speeds(car: Car, failed: boolean): Content {
  if (failed) return html`<p><b>Corner speeds:</b> not given, because the car failed its test.</p>`;
  const circles = orRefusal(() => cornerSpeeds(car, RADII));
  if (circles instanceof Refusal || circles.length === 0)
    return html`<p><b>Corner speeds:</b> not known, because no log shows the grip.</p>`;
  const isCapped = circles.some(circle => circle.limited_by === 'top speed');
  return html`<table class="speeds" aria-label="Corner speeds">
      <tr>
        <th scope="row">Corner radius (m)</th>
        ${circles.map(({radius}) => html`<td>${radius}</td>`)}
      </tr>
      <tr>
        <th scope="row">Highest speed (m/s)</th>
        ${circles.map(({speed, limited_by: limit}) => html`<td><b>${speedText(speed)}</b>${limit === 'top speed' && '*'}</td>`)}
      </tr>
    </table>
    <p class="note">
      Within the grip that the logs show, on this floor, with no safety margin.
      ${isCapped && '* No log is faster than this.'}
      <code>slipx-id pace</code> gives more.
    </p>`;
}

function correctionNotice({corrections, howToApply}: CalibrationLead): Content {
  return (
    corrections.length > 0 &&
    notice(
      'info',
      html`<b>Corrected <code>vesc.yaml</code></b
        >${corrections.map(line => html`<br /><code>${line}</code>`)}<br />${advice(howToApply)}`,
    )
  );
}

export function fitLead(
  car: Car,
  outcome: FitOutcome,
  findings: Finding[],
  scores?: ValidationScores,
  lead?: CalibrationLead,
): Content {
  const {identification} = outcome;
  const failed = scores?.verdict === 'fail';
  const titles = lead ? {...recordOf(lead.found, name => parameter(name).meaning), ...GRIP} : HEADLINES;
  return [
    trust(identification, findings, scores),
    faults(findings),
    identification.floor && verdict(html`<b>${identification.floor.summary}</b>`),
    verdict(html`<b>${lead?.summary ?? tyreSentence(identification)}</b> ${countSentence(outcome)}`),
    tiles(valueTiles(identification, titles, failed)),
    lead && correctionNotice(lead),
    html`<div class="figures">
      <div>${speeds(car, failed)}</div>
      ${nextAction(identification, findings, scores)}
    </div>`,
  ];
}
