import {significant} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import type {DrivetrainChoice} from '../../domain/identification.js';
import {priorEquations} from '../../solver/equations.js';
import {advantage, type CarSetup, fitFrom, type Fitted, ROUGH_RULE} from './fitted.js';
import {fitAndRefine} from './refinements.js';

/** In units of cost, where 0.5 is one stddev, and in standard errors over the windows. */
const DECISIVE = {total: 6, consistency: 2};

/** Each window's cost, with an even share of the prior's. */
function costs({blocks, point, setup}: Fitted): number[] {
  const share = priorEquations(setup.space.prior, point).cost / blocks.length;
  return blocks.map(({cost}) => cost + share);
}

const withSpool = (setup: CarSetup): CarSetup => ({...setup, plant: {...setup.plant, differential: 'spool'}});

export interface DifferentialChoice {
  fitted: Fitted;
  basis: DrivetrainChoice['basis'];
  finding: Finding;
}

/** Fits a spool beside an open differential, under the same noise model, and keeps the spool only if it is clearly better. */
export async function chooseDifferential(open: Fitted, plain: CarSetup): Promise<DifferentialChoice> {
  const spool = await fitFrom({...withSpool(open.setup), heldNoise: open.noise}, open.values, ROUGH_RULE);
  const {total, consistency} = advantage(costs(open), costs(spool));
  const fix =
    'Lift the car and turn one wheel: its partner turns backwards on an open differential. Give `differential` under `fixed` in the session.';
  if (!(Math.abs(total) > DECISIVE.total && Math.abs(consistency) > DECISIVE.consistency)) {
    const stiffness = `${significant(spool.values.c_alpha_f, 2)} and ${significant(spool.values.c_alpha_r, 2)} N/rad`;
    const message = `The data prefers neither an open differential nor a spool. The values and error bars are for an open one; with a spool the cornering stiffnesses would be about ${stiffness}.`;
    return {fitted: open, basis: 'assumed', finding: {code: 'differential', severity: 'warning', message, fix}};
  }
  const [better, worse] = total > 0 ? ['a spool', 'an open differential'] : ['an open differential', 'a spool'];
  const message = `The data prefers ${better} to ${worse}, by ${Math.abs(consistency).toFixed(1)} standard errors over ${open.blocks.length} windows.`;
  // Refinements that made up for the wrong differential must earn their place again.
  const fitted = total > 0 ? await fitAndRefine(withSpool(plain), spool) : open;
  return {fitted, basis: 'preferred', finding: {code: 'differential', severity: 'info', message}};
}
