import {type Estimate, formatEstimate} from '../../domain/estimate.js';
import {type Parameter, PARAMETERS} from '../../domain/parameters.js';
import {formatTable, printable, wrap} from './terminal.js';

type Estimates = Readonly<Record<string, Estimate>>;

export const unitText = (unit: string): string => (unit === '1' ? '' : unit);

/** One row a value, label first, in the order of the parameter table. */
export function formatEstimates(estimates: Estimates, isShown: (parameter: Parameter) => boolean = () => true): string {
  const rows = PARAMETERS.filter(entry => entry.name in estimates && isShown(entry)).map(({name, meaning}) => {
    const estimate = estimates[name];
    const axle = `${name}_rear` in estimates ? ', front tyre' : '';
    return [estimate.label, name, `${formatEstimate(estimate)} ${unitText(estimate.unit)}`, meaning + axle];
  });
  return formatTable(rows);
}

/** Why values are provisional. Those that share a reason are named together. */
export function formatReasons(estimates: Estimates, isShown: (parameter: Parameter) => boolean = () => true): string {
  const byReason = new Map<string, string[]>();
  for (const {name} of PARAMETERS.filter(isShown)) {
    const estimate = estimates[name];
    if (estimate?.label === 'provisional')
      byReason.set(estimate.reason, [...(byReason.get(estimate.reason) ?? []), name]);
  }
  return printable(
    [...byReason].map(([reason, names]) => wrap(`${names.join(', ')}: ${reason}`, '  ', '    ')).join('\n'),
  );
}
