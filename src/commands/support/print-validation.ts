import {percent} from '../../report/format.js';
import {
  CHANNEL_NAMES,
  type ChannelScore,
  MODEL_TITLES,
  VALIDATION_CHANNELS,
  type ValidationScores,
} from '../../validate/validation.js';
import type {SetSummary} from '../../workflows/registry-list.js';
import {formatFindings} from './print-findings.js';
import {formatTable, labelLine, sections, wrap} from './terminal.js';

function cell(score: ChannelScore): string {
  if (score.status === 'predicted') return `${percent(score.error)}${score.steady ? ' (steady)' : ''}`;
  return score.status === 'input' ? 'an input' : 'not measured';
}

/** The label and the verdict, each run's errors, and each model's worst. */
export function formatValidation(scores: ValidationScores & {report: string}): string {
  const {car, simulated, tier, summary, thresholds, runs, headlines, findings, report} = scores;
  const errors = [
    ['Held-out log', 'Scored', 'Up to', ...VALIDATION_CHANNELS.map(channel => CHANNEL_NAMES[channel].title)],
    ...runs.map(({name, seconds, ay_reached: reached, models: [{channels}]}) => [
      name,
      `${seconds.toFixed(0)} s`,
      `${reached.toFixed(1)} m/s²`,
      ...VALIDATION_CHANNELS.map(channel => cell(channels[channel])),
    ]),
    ['Limit', '', '', ...VALIDATION_CHANNELS.map(channel => percent(thresholds[channel].limit))],
  ];
  const worst = headlines.map(({model, error, channel, run}) => [
    MODEL_TITLES[model],
    percent(error),
    `${CHANNEL_NAMES[channel].title.toLowerCase()}, ${runs[run].name}`,
  ]);
  return sections(
    `${labelLine({label: car.label, simulated}, `${car.name} at ${tier}`)}\n${wrap(summary)}`,
    formatTable(errors),
    formatTable([['Model', 'Worst', 'In'], ...worst]),
    formatFindings(findings),
    `The report is ${report}`,
  );
}

export const kindText = ({kind, outside_class}: SetSummary): string =>
  outside_class ? `${kind}, outside the class` : kind;

export function validationText({validation}: SetSummary): string {
  return validation
    ? `${validation.verdict}, ${percent(validation.error)} in ${CHANNEL_NAMES[validation.channel].title.toLowerCase()}`
    : 'none';
}
