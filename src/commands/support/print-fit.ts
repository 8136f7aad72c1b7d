import type {Car} from '../../domain/car.js';
import {isBound} from '../../domain/estimate.js';
import {isMainValue} from '../../domain/parameters.js';
import {percent} from '../../report/format.js';
import {extremes} from '../../signal/rough-statistics.js';
import {shellWord} from '../../text/words.js';
import type {FitResult} from '../../workflows/fit.js';
import {carHeadline} from './print-car.js';
import {formatEstimates} from './print-estimates.js';
import {formatFindings} from './print-findings.js';
import {formatList, sections, wrap} from './terminal.js';

/** The findings that are printed although they are only notes. */
const NOTABLE = ['differential', 'layout', 'refined-model', 'driver-changed'];

/** The values that the logs determine or bound. The rest are named under what to drive next. */
function values({identification}: Car, lead: FitResult['lead']): string {
  const estimates = identification?.parameters ?? {};
  return formatEstimates(estimates, entry => {
    const estimate = estimates[entry.name];
    if (estimate.label !== 'provisional') return estimate.label === 'identified' && entry.group !== 'sensor';
    return isMainValue(entry) && ((!lead && entry.name.startsWith('c_alpha')) || isBound(estimate));
  });
}

function fittedRange({identification}: Car): string {
  const errors = identification?.logs.flatMap(log => log.errors?.yaw_rate ?? []) ?? [];
  const range = new Set(extremes(errors).map(error => percent(error)));
  return errors.length > 0 ? `On the fitted logs, the yaw rate error is ${[...range].join(' to ')}.` : '';
}

function useNote({identification}: Car, directory: string): string {
  const car = shellWord(directory);
  const slipx = identification?.manifest?.options.slipx_0_2
    ? ''
    : `\nFor the released SlipX 0.2.0, which cannot load this directory: slipx-id export slipx ${car}`;
  return `To see how fast the car can drive: slipx-id pace ${car}${slipx}`;
}

export function formatFit({car, directory, startedFrom, report, validation, lead}: FitResult): string {
  const findings = [...(car.identification?.findings ?? []), ...car.findings];
  const {floor, next = []} = car.identification ?? {};
  const assumed = findings.find(({code}) => code === 'stock-chassis');
  const premises = [
    assumed && `${assumed.message} ${assumed.fix}`,
    startedFrom && `The fit starts from ${startedFrom}, and assumes that this car has the same mass and sizes.`,
  ].flatMap(text => (text ? [wrap(text)] : []));
  const otherFindings = findings
    .filter(finding => finding !== assumed && finding.code !== 'floor-changed')
    .filter(({severity, code}) => severity !== 'info' || NOTABLE.includes(code));
  const otherSteps = next
    .filter(({advice}) => advice !== lead?.next)
    .map(({advice, parameters}) => `${advice} (${parameters.join(', ')})`);
  const corrections = lead?.corrections.map(line => `  ${line}\n`).join('');
  return sections(
    [carHeadline(car), ...premises].join('\n'),
    floor && wrap(floor.summary),
    lead && wrap(lead.summary),
    values(car, lead),
    ['Corrected vesc.yaml', lead && corrections && corrections + wrap(lead.howToApply, '  ')],
    ['The most useful run to drive next', lead?.next && wrap(lead.next, '  ')],
    ['Held-out logs', validation && wrap(`${validation.summary} ${fittedRange(car)}`, '  ')],
    ['Findings', formatFindings(otherFindings)],
    ['Not identified yet', formatList(otherSteps)],
    `Wrote ${directory}. The reasons and the plots are in ${report}`,
    useNote(car, directory),
  );
}
