import {Args, Flags} from '@oclif/core';
import {type Car, isSimulatedCar} from '../domain/car.js';
import {compareCars, type Difference, DIFFERS_BEYOND_STDDEVS} from '../domain/comparison.js';
import {type Estimate, formatEstimate, formatWithError} from '../domain/estimate.js';
import {parameter, type ParameterName} from '../domain/parameters.js';
import {entriesOf} from '../domain/records.js';
import {nodeHost} from '../node/host.js';
import {BaseCommand, EXIT_CHECK_FAILED} from './support/base.js';
import {carHeadline, sections} from './support/print-car.js';
import {isMainValue, unitText} from './support/print-estimates.js';
import {formatFindings} from './support/print-findings.js';
import {formatTable, wrap} from './support/terminal.js';

const cell = (estimate?: Estimate): string =>
  estimate ? `${estimate.label.padEnd(11)} ${formatEstimate(estimate)}` : 'absent';

function row([name, {verdict, a, b, difference, stddev = 0}]: [ParameterName, Difference]): string[] {
  const change = difference === undefined ? '' : `${difference > 0 ? '+' : ''}${formatWithError(difference, stddev)}`;
  return [verdict === 'differs' ? 'DIFFERS' : verdict, name, cell(a), cell(b), change, unitText(parameter(name).unit)];
}

function summary(shown: [string, Difference][]): string {
  const compared = shown.filter(([, {verdict}]) => verdict !== 'unknown');
  if (compared.length === 0) return 'No value is measured or identified on both sides, so no difference can be judged.';
  const differing = compared.filter(([, {verdict}]) => verdict === 'differs').map(([name]) => name);
  const counted = `Of ${compared.length} values that can be compared, ${differing.length || 'none'} ${differing.length === 1 ? 'differs' : 'differ'} by more than ${DIFFERS_BEYOND_STDDEVS} standard deviations`;
  return differing.length
    ? `${counted}: ${differing.join(', ')}. About one in twenty does so by chance.`
    : `${counted}.`;
}

function identity(car: Car): object {
  const {label, name, compound, surface, provenance, findings} = car;
  return {
    label,
    name,
    compound,
    surface,
    date: provenance.date,
    simulated: isSimulatedCar(car),
    findings,
  };
}

export default class Compare extends BaseCommand {
  static override summary = 'Show two cars, floors or days side by side, and which differences exceed their error bars';
  static override examples = [
    {description: 'The same car on two floors', command: '<%= config.bin %> compare lab_floor race_floor'},
    {
      description: 'Your car against a set in the registry',
      command: '<%= config.bin %> compare fitted_car ini_f1tenth',
    },
  ];
  static override args = {
    a: Args.string({description: 'A car directory, or the name of a set in the registry', required: true}),
    b: Args.string({description: 'The one to compare it with', required: true}),
  };
  static override flags = {
    all: Flags.boolean({description: "Also print the sensors' calibration and the settings"}),
    check: Flags.boolean({description: 'Exit 1 if a value that is printed differs'}),
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Compare);
    const {openCar} = await import('../documents/open-car.js');
    const [a, b] = [openCar(nodeHost, args.a), openCar(nodeHost, args.b)];
    const comparison = compareCars(a, b);
    const shown = entriesOf(comparison.parameters).filter(
      ([name]) => flags.all || isMainValue(parameter(name)) || parameter(name).group === 'bench',
    );
    const edits = [a, b].flatMap((car, i) => car.findings.map(finding => ({...finding, log: 'AB'[i]})));
    this.log(
      sections(
        ['', [a, b].map((car, i) => `${'AB'[i]}  ${carHeadline(car)}, ${car.provenance.date}`).join('\n')],
        ['', formatTable([['', '', 'A', 'B', 'B - A', ''], ...shown.map(row)])],
        ['', [summary(shown), ...comparison.notes].map(text => wrap(text, '')).join('\n')],
        ['Findings', formatFindings(edits.filter(({code}) => code === 'edited-values'))],
      ),
    );
    if (flags.check && shown.some(([, {verdict}]) => verdict === 'differs')) process.exitCode = EXIT_CHECK_FAILED;
    return {a: identity(a), b: identity(b), differs_beyond_stddevs: DIFFERS_BEYOND_STDDEVS, ...comparison};
  }
}
