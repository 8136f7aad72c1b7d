import type {CalibrationLead} from '../../domain/calibration-lead.js';
import {formatEstimate, formatWithError} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import type {Identification} from '../../domain/identification.js';
import {parameter} from '../../domain/parameters.js';
import type {FitOutcome} from '../../identify/outcome.js';
import {totalLength} from '../../signal/spans.js';
import type {ValidationScores} from '../../validate/validation.js';
import {advice, labelBadge, notice, type Tile, tiles, verdict} from '../blocks.js';
import {BAND_STDDEVS} from '../car/uncertainty.js';
import {counted, listed, unitText} from '../format.js';
import {type Content, html} from '../html.js';
import {headlineTile} from '../validation/scores.js';
import {type Gradient, isGripIdentified, isIdentified, understeerGradient} from './handling.js';
import {CAR_GROUPS, estimateRows} from './values.js';

const HEADLINES = {
  c_alpha_f: 'Front axle stiffness',
  c_alpha_r: 'Rear axle stiffness',
  mu_y0: 'Lateral friction',
};

function notices(
  {label, parameters, simulated, floor}: Identification,
  findings: Finding[],
  scores?: ValidationScores,
): Content {
  const chassis = findings.find(({code}) => code === 'stock-chassis');
  const guessed = ['mass', 'lf', 'lr'].filter(name => parameters[name]?.label === 'provisional');
  const errors = findings.filter(({severity}) => severity === 'error').length;
  const simulation = simulated
    ? 'These values describe a simulated car, and no real one.'
    : scores?.simulated && 'A held-out log is simulated, so its scores say nothing of the real car.';
  return [
    floor && verdict(html`<b>${floor.summary}</b>`),
    chassis && notice('warning', html`<b>The chassis was assumed.</b> ${chassis.message} ${advice(chassis.fix ?? '')}`),
    !chassis &&
      label === 'provisional' &&
      guessed.length > 0 &&
      notice(
        'warning',
        html`<b>The car is provisional:</b> its ${listed(guessed)} ${guessed.length > 1 ? 'are' : 'is'} not known well
          enough. <a href="#values">Values</a> says why, under Chassis.`,
      ),
    simulation && notice('neutral', html`<b>Simulated data.</b> ${simulation}`),
    errors > 0 && notice('bad', html`Read the <a href="#findings">findings</a> first: ${counted(errors, 'error')}.`),
  ];
}

function tyreSentence(identification: Identification): string {
  const [front, rear, grip] = Object.keys(HEADLINES).map(name => isIdentified(identification, name));
  if (front && rear && grip && !isGripIdentified(identification)) {
    return "Both cornering stiffnesses and the front's limit of grip are identified, but not the rear's.";
  }
  if (front && rear) {
    return grip
      ? 'Both cornering stiffnesses and the limit of grip are identified.'
      : 'Both cornering stiffnesses are identified, but not the limit of grip.';
  }
  if (front || rear) return `Only the ${front ? 'front' : 'rear'} cornering stiffness is identified.`;
  return 'These logs do not identify the cornering stiffnesses.';
}

function countSentence({identification, logs}: FitOutcome): string {
  const labels = estimateRows(identification, CAR_GROUPS).map(({estimate}) => estimate.label);
  const [identified, provisional] = ['identified', 'provisional'].map(
    kind => labels.filter(label => label === kind).length,
  );
  const seconds = totalLength(logs.flatMap(log => log.windows)).toFixed(0);
  const earlier = identification.logs.length > logs.length ? ' and an earlier fit' : '';
  const remainder = provisional > 0 ? `; ${provisional} ${provisional === 1 ? 'stays' : 'stay'} provisional` : '';
  return `${seconds} s of driving in ${counted(logs.length, 'log')}${earlier} gave ${counted(identified, 'value')} with an error bar${remainder}.`;
}

function valueTiles({parameters}: Identification, titles: Record<string, string>): Tile[] {
  return Object.entries(titles).flatMap(([name, title]) => {
    const estimate = parameters[name];
    if (!estimate) return [];
    const unknown = estimate.label === 'provisional' && (estimate.at_least ?? estimate.at_most) === undefined;
    return {
      name: parameters[`${name}_rear`] ? `${title}, front` : title,
      value: unknown ? 'Not identified' : formatEstimate(estimate),
      unit: unknown ? undefined : unitText(estimate.unit),
      note: labelBadge(estimate.label),
    };
  });
}

function gradientTile({value, stddev}: Gradient): Tile {
  const balance = value > 0 ? 'understeers' : 'oversteers';
  return {
    name: 'Understeer gradient',
    value: formatWithError(value, stddev),
    unit: '°/g',
    note: Math.abs(value) > BAND_STDDEVS * stddev ? balance : 'neutral, within its error',
  };
}

function calibration(outcome: FitOutcome, {summary, found, corrections, howToApply, next}: CalibrationLead): Content {
  const titles = Object.fromEntries(found.map(name => [name, parameter(name).meaning]));
  return [
    verdict(html`<b>${summary}</b> ${countSentence(outcome)}`),
    tiles(valueTiles(outcome.identification, titles)),
    corrections.length > 0 &&
      notice(
        'info',
        html`<b>Corrected <code>vesc.yaml</code></b
          >${corrections.map(line => html`<br /><code>${line}</code>`)}<br />${advice(howToApply)}`,
      ),
    next && verdict(html`<b>The run that would add most.</b> ${advice(next)}`),
  ];
}

/** What a reader who stops after the first screen must know. */
export function fitLead(
  outcome: FitOutcome,
  findings: Finding[],
  scores?: ValidationScores,
  lead?: CalibrationLead,
): Content {
  const {identification} = outcome;
  const gradient = understeerGradient(outcome);
  const heldOut = scores
    ? html`<b>Held-out logs.</b> ${scores.summary}`
    : 'No log was held out, so the car is untested on driving that it has not seen.';
  if (lead) return [notices(identification, findings, scores), calibration(outcome, lead), verdict(heldOut)];
  return [
    notices(identification, findings, scores),
    verdict(html`<b>${tyreSentence(identification)}</b> ${countSentence(outcome)}`),
    verdict(heldOut),
    tiles([
      ...valueTiles(identification, HEADLINES),
      ...(gradient ? [gradientTile(gradient)] : []),
      ...(scores ? headlineTile(scores) : []),
    ]),
  ];
}
