import type {DrivetrainChoice, Identification, NextStep} from '../../domain/identification.js';
import {PARAMETERS, type ParameterGroup, findParameter} from '../../domain/parameters.js';
import {DRIVETRAIN_NAMES} from '../../domain/vehicle.js';
import {advice, folded, list} from '../blocks.js';
import {capitalised} from '../format.js';
import {type Content, type Html, html} from '../html.js';
import type {Section} from '../page.js';
import {type EstimateRow, estimateTable} from '../tables.js';

const GROUP_TITLES: Record<ParameterGroup, string> = {
  tyre: 'Tyres',
  resistance: 'Resistance',
  servo: 'Steering servo',
  motor: 'Motor',
  calibration: 'Calibration',
  bench: 'Chassis',
  sensor: 'Sensors',
  setting: 'Settings',
};

/** What a team drives the manoeuvres for. */
export const CAR_GROUPS: readonly ParameterGroup[] = ['tyre', 'resistance', 'servo', 'motor', 'calibration'];

export function estimateRows({parameters}: Identification, groups: readonly ParameterGroup[]): EstimateRow[] {
  return PARAMETERS.filter(({name, group}) => groups.includes(group) && parameters[name]).map(
    ({name, meaning, group, scale, bounds}) => ({
      name,
      meaning: parameters[`${name}_rear`] ? `${meaning}, front tyre` : meaning,
      estimate: parameters[name],
      group: groups.length > 1 ? GROUP_TITLES[group] : undefined,
      signed: scale === 'linear' && bounds[0] < 0,
    }),
  );
}

const BASES: Record<DrivetrainChoice['basis'], string> = {
  given: 'as given',
  preferred: 'which fits the logs best',
  assumed: 'which is assumed: the logs fit an open differential and a spool equally well',
};

export function valuesSection(identification: Identification): Section {
  const rows = estimateRows(identification, CAR_GROUPS);
  const known = rows.filter(({estimate}) => estimate.label !== 'provisional');
  const open = rows.filter(({estimate}) => estimate.label === 'provisional');
  const {layout, differential, basis, layout_basis: layoutBasis} = identification.drivetrain;
  const driven = capitalised(DRIVETRAIN_NAMES[layout]) + (layoutBasis === 'assumed' ? ' (assumed)' : '');
  const aside = (group: ParameterGroup, summary: string): Content => {
    const others = estimateRows(identification, [group]);
    return others.length > 0 && folded(`${GROUP_TITLES[group]}: ${summary} (${others.length})`, estimateTable(others));
  };
  const body = html`<p>
      An error bar is one standard deviation. ${driven} with ${DRIVETRAIN_NAMES[differential]}, ${BASES[basis]}.
    </p>
    ${known.length > 0 && estimateTable(known)}
    ${
      open.length > 0 &&
      html`<h3>Not identified</h3>
        <p>
          The car's files need a number for each of these, but the logs do not give it. Do not rely on these numbers.
        </p>
        ${estimateTable(open)}`
    }
    ${aside('bench', 'mass, dimensions and inertia')} ${aside('sensor', 'bias, scale, mount and latency')}
    ${aside('setting', 'limits and battery')}`;
  return {id: 'values', title: 'Values', body};
}

/** A parameter's name, which says what it means when pointed at. */
export function parameterName(name: string): Html {
  return html`<code title="${findParameter(name)?.meaning}">${name}</code>`;
}

function nextItem(step: NextStep): Html {
  const names = step.parameters.map((name, index) => [index > 0 && ', ', parameterName(name)]);
  return html`<p>${advice(step.advice)} ${names.length > 0 && html`<br /><span class="note">For ${names}</span>`}</p>`;
}

export function nextSection({next}: Identification): Section {
  const body = next.length > 0 ? list('steps', next.map(nextItem)) : html`<p>No more driving is needed.</p>`;
  return {id: 'next', title: 'What to drive for the other values', body};
}
