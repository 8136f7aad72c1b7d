import {type Estimate, formatEstimate} from '../../domain/estimate.js';
import {type Parameter, PARAMETERS} from '../../domain/parameters.js';
import {groupsBy} from '../../domain/records.js';
import {unitText} from '../../report/format.js';
import {formatList, formatTable} from './terminal.js';

type Estimates = Readonly<Record<string, Estimate>>;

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
export function formatReasons(values: readonly {name: string; reason?: string}[]): string {
  const groups = groupsBy(values, ({reason}) => reason).filter(([{reason}]) => reason !== undefined);
  return formatList(groups.map(group => `${group.map(({name}) => name).join(', ')}: ${group[0].reason}`));
}
