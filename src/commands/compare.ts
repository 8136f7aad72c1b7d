import {Args, Flags} from '@oclif/core';
import {type Car, isSimulatedCar} from '../domain/car.js';
import {compareCars, type Comparison, type Difference, DIFFERS_BEYOND_STDDEVS} from '../domain/comparison.js';
import {type Estimate, formatEstimate, formatWithError} from '../domain/estimate.js';
import {namesWhere, parameter, type ParameterName} from '../domain/parameters.js';
import {entriesOf} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import {nodeHost} from '../node/host.js';
import {unitText} from '../report/format.js';
import {BaseCommand, example, EXIT_CHECK_FAILED} from './support/base.js';
import {carArgument} from './support/flags.js';
import {carHeadline, isShownByDefault} from './support/print-car.js';
import {formatFindings} from './support/print-findings.js';
import {formatTable, paragraphs, sections} from './support/terminal.js';

const LETTERS = 'ABCDEFGH';

const cell = (estimate?: Estimate): string =>
  estimate ? `${estimate.label.padEnd(11)} ${formatEstimate(estimate)}` : 'absent';

/** A verdict, each car's value, and the change from A for each of the others. */
function row(name: ParameterName, comparisons: readonly Comparison[]): string[] {
  const differences = comparisons.map(({parameters}) => parameters[name]);
  const verdicts = differences.map(each => each?.verdict);
  const verdict = verdicts.includes('differs') ? 'DIFFERS' : verdicts.includes('agrees') ? 'agrees' : 'unknown';
  const changes = differences.map(({difference, stddev = 0} = {verdict: 'unknown'}) =>
    difference === undefined ? '' : `${difference > 0 ? '+' : ''}${formatWithError(difference, stddev)}`,
  );
  const first = differences.find(each => each?.a)?.a;
  const cells = [first, ...differences.map(each => each?.b)].map(cell);
  return [verdict, name, ...cells, ...changes, unitText(parameter(name).unit)];
}

function summary(shown: [string, Difference][]): string {
  const compared = shown.filter(([, {verdict}]) => verdict !== 'unknown');
  if (compared.length === 0) return 'No value is measured or identified in both cars, so nothing can be compared.';
  const differing = compared.filter(([, {verdict}]) => verdict === 'differs').map(([name]) => name);
  const counted = `Of ${compared.length} values that can be compared, ${differing.length || 'none'} ${differing.length === 1 ? 'differs' : 'differ'} by more than ${DIFFERS_BEYOND_STDDEVS} standard deviations`;
  return differing.length
    ? `${counted}: ${differing.join(', ')}. About 1 value in 20 differs this much by chance.`
    : `${counted}.`;
}

function identity(car: Car): object {
  const {label, name, compound, surface, provenance, findings} = car;
  return {label, name, compound, surface, date: provenance.date, simulated: isSimulatedCar(car), findings};
}

export default class Compare extends BaseCommand {
  static override summary = 'Show cars, floors or days side by side, and which differences exceed their error bars';
  static override examples = [
    example('The same car on two floors', 'compare lab_floor race_floor'),
    example('Three races, each compared with the first', 'compare heat1 heat2 heat3'),
    example('Your car against a set in the registry', 'compare fitted_car ini_f1tenth'),
  ];
  static override strict = false;
  static override args = {
    a: carArgument,
    b: Args.string({description: 'One or more to compare with it', required: true}),
  };
  static override flags = {
    all: Flags.boolean({description: "Also print the sensors' calibration and the settings"}),
    check: Flags.boolean({description: 'Exit 1 if a value that is printed differs'}),
  };

  async run(): Promise<object> {
    const {argv, flags} = await this.parse(Compare);
    if (argv.length > LETTERS.length)
      throw new Refusal('usage', `${argv.length} cars are too many for one table.`, `Compare up to ${LETTERS.length}.`);
    const {openCar} = await import('../documents/open-car.js');
    const cars = (argv as string[]).map(name => openCar(nodeHost, name));
    const [first, ...others] = cars;
    const letters = others.map((_, i) => LETTERS[i + 1]);
    const comparisons = others.map((car, i) => compareCars(first, car, letters[i]));
    const isShown = (name: ParameterName): boolean => flags.all || isShownByDefault(parameter(name));
    const names = namesWhere<ParameterName>(
      ({name}) => isShown(name) && comparisons.some(({parameters}) => name in parameters),
    );
    const rows = names.map(name => row(name, comparisons));
    const remarks = comparisons.flatMap(({parameters, notes}, i) =>
      [summary(entriesOf(parameters).filter(([name]) => isShown(name))), ...notes].map(text =>
        others.length > 1 ? `${letters[i]} against A: ${text}` : text,
      ),
    );
    const edits = cars.flatMap((car, i) => car.findings.map(finding => ({...finding, log: LETTERS[i]})));
    this.log(
      sections(
        cars.map((car, i) => `${LETTERS[i]}  ${carHeadline(car)}, ${car.provenance.date}`).join('\n'),
        formatTable([['', '', 'A', ...letters, ...letters.map(letter => `${letter} - A`), ''], ...rows]),
        paragraphs(remarks),
        ['Findings', formatFindings(edits.filter(({code}) => code === 'edited-values'))],
      ),
    );
    if (flags.check && rows.some(([verdict]) => verdict === 'DIFFERS')) process.exitCode = EXIT_CHECK_FAILED;
    const [second, ...more] = others.map((car, i) => ({b: identity(car), ...comparisons[i]}));
    return {a: identity(first), differs_beyond_stddevs: DIFFERS_BEYOND_STDDEVS, ...second, more};
  }
}
