// The other layouts and differentials are fitted too, whether or not the session names one.
import type {Finding} from '../../domain/finding.js';
import type {DrivetrainChoice} from '../../domain/identification.js';
import {parameter, type Parameter, type ParameterName, type Values} from '../../domain/parameters.js';
import {entriesOf, recordOf} from '../../domain/records.js';
import {DRIVETRAIN_NAMES, GRAVITY, type Layout, LAYOUTS} from '../../domain/vehicle.js';
import {describesTheCar, isNearlyExact} from '../../estimator/noise.js';
import {priorEquations} from '../../solver/equations.js';
import {addInto} from '../../solver/matrix.js';
import {type Advantage, advantage, fitFrom, type Fitted} from './fitted.js';
import {fewOf} from './thinning.js';

export type DrivetrainKind = Pick<DrivetrainChoice, 'layout' | 'differential'>;
type Part = keyof DrivetrainKind;

/** In units of cost, where 0.5 is one stddev, and in standard errors over the windows. Or as a share of the whole cost. */
const DECISIVE = {total: 6, consistency: 2, share: 0.1};
/** On a car that the model does not match: this share of the cost, or where nobody named the part, this many standard errors. */
const PROMISING = {share: 0.08, consistency: 3};
const WINDOWS = 20;
/** A rival to a car that the session names and the logs already bear out gets few. */
const ITERATIONS = {few: 1, many: 6};
/** Of the car's weight times its wheel radius. */
const FIRST_PRELOAD = 0.015;
// prettier-ignore
const COUPLED: readonly string[] = [
  'steer_gain', 'steer_offset', 'steer_asymmetry', 'steer_curve', 'erpm_gain', 'speed_scale', 'torque_per_amp', 'roll_resist',
  'wheel_spin', 'h_cog', 'lsd_preload', 'pose_x', 'scan_x',
];
const NAMES = {...DRIVETRAIN_NAMES, spool: 'a spool (locked differential)'};
const HOW_TO_TELL: Record<Part, string> = {
  layout: 'Lift the car and see which wheels the motor turns. Give `layout` under `fixed` in the session.',
  differential:
    'Lift the car and turn one wheel. If the other wheel of that axle turns the opposite way, the differential is open. Give `differential` under `fixed` in the session.',
};

const firstPreload = ({mass, wheel_radius}: Values): number => FIRST_PRELOAD * mass * GRAVITY * wheel_radius;
export const withPreload = (values: Values): Values => ({
  ...values,
  lsd_preload: values.lsd_preload || firstPreload(values),
});

/** The tyre values under which another layout slips as much, and spins at the same acceleration. */
function forLayout(values: Values, from: Layout, to: Layout): Values {
  const [wheelbase, wheels] = [values.lf + values.lr, (layout: Layout): number => (layout === '4WD' ? 4 : 2)];
  // The driven wheels carry the share `load + transfer · a/g` of the weight.
  const [load, transfer] = [
    {'4WD': 1, '2WD_rear': values.lf / wheelbase, '2WD_front': values.lr / wheelbase},
    {'4WD': 0, '2WD_rear': values.h_cog / wheelbase, '2WD_front': -values.h_cog / wheelbase},
  ];
  const g = (values.mu_x0 * load[from]) / Math.max(1 - values.mu_x0 * transfer[from], 0.3);
  const mu_x0 = g / Math.max(load[to] + transfer[to] * g, 0.2);
  return {...values, mu_x0, c_kappa: (values.c_kappa * wheels(from)) / wheels(to)};
}

/** Each window's cost, with an even share of the prior's. */
function costs({blocks, point, setup}: Fitted): number[] {
  const share = priorEquations(setup.space.prior, point).cost / blocks.length;
  return blocks.map(({cost}) => cost + share);
}

interface Rival extends Advantage {
  part: Part;
  drivetrain: DrivetrainKind;
  values: Values;
  /** The share of the cost that it saves. */
  share: number;
}

const leads = ({total, consistency, share}: Rival, sign = 1): boolean =>
  sign * total > DECISIVE.total && (sign * consistency > DECISIVE.consistency || sign * share > DECISIVE.share);

/** Fits some windows under the same noise model, with only the values free that trade against the drivetrain. */
async function fitRivals(fitted: Fitted, choice: DrivetrainChoice): Promise<{own: Values; rivals: Rival[]}> {
  const {space, windows, plant, slack} = fitted.setup;
  // With no bench to hold it, the chassis bends to hide a wrong drivetrain, and so does all that scales with it.
  const isUnweighed = space.priors.mass.spread >= parameter('mass').spread;
  const isCoupled = ({name, group, deviation}: Parameter): boolean =>
    (isUnweighed && !space.pinned.includes(name)) ||
    group === 'tyre' ||
    COUPLED.includes(name) ||
    !!deviation ||
    space.unknowns.some(other => other.deviation?.of === name);
  const free = space.unknowns.filter(isCoupled).map(({name}) => name);
  const held = space.names.filter(name => !free.includes(name));
  const setup = {
    ...fitted.setup,
    windows: fewOf(windows, WINDOWS),
    slack: {...slack, ...recordOf(held, name => fitted.values[name])},
    heldNoise: fitted.noise,
    curvature: fitted.curvature,
  };
  const isSound = describesTheCar(fitted.noise);
  const fit = (drivetrain: DrivetrainKind, start: Values, iterations: number): Promise<Fitted> => {
    const isSlipping = drivetrain.differential === 'lsd';
    const names: ParameterName[] = isSlipping ? [...free, 'lsd_preload'] : free.filter(name => name !== 'lsd_preload');
    const own = {...setup, space: space.over(names), plant: {...plant, ...drivetrain}};
    return fitFrom(own, isSlipping ? withPreload(start) : start, {iterations, tolerance: 0.5});
  };
  const {layout, differential} = choice;
  const own = await fit({layout, differential}, fitted.values, ITERATIONS.many);
  const rivals: Rival[] = [];
  async function tryRival(part: Part, drivetrain: DrivetrainKind, isDoubted: boolean): Promise<void> {
    const start = forLayout(own.values, layout, drivetrain.layout);
    const rival = await fit(drivetrain, start, isDoubted ? ITERATIONS.many : ITERATIONS.few);
    const lead = advantage(costs(own), costs(rival));
    const share = lead.total / costs(own).reduce((sum, cost) => sum + cost);
    // With next to no preload it is an open differential, and what it gains is only the fit going on.
    const isOpen = drivetrain.differential === 'lsd' && rival.values.lsd_preload < firstPreload(start) / 2;
    if (!isOpen) rivals.push({part, drivetrain, values: rival.values, ...lead, share});
  }

  // A limited-slip differential spans the other two, so where it gains nothing on an open one, neither does a spool.
  const isDoubted = !isSound || choice.basis !== 'given' || differential !== 'open';
  if (differential !== 'lsd') await tryRival('differential', {layout, differential: 'lsd'}, isDoubted);
  if (isDoubted || rivals.some(rival => leads(rival)))
    for (const other of (['open', 'spool'] as const).filter(one => one !== differential))
      await tryRival('differential', {layout, differential: other}, true);
  for (const other of LAYOUTS.filter(one => one !== layout))
    await tryRival('layout', {layout: other, differential}, choice.layout_basis !== 'given');
  return {own: own.values, rivals};
}

export interface DrivetrainVerdict {
  /** With what the logs showed of it. */
  choice: DrivetrainChoice;
  /** In the fit's coordinates: half the way to each rival that the logs do not rule out. */
  shifts: Float64Array[];
  /** A rival that is worth a whole fit, and where that should start. */
  challenger?: {choice: DrivetrainChoice; start: Values};
  /** It is clearly better than the one that it challenged. */
  hasWon: boolean;
}

const BASIS = {layout: 'layout_basis', differential: 'basis'} as const;

const isSame = (a: DrivetrainKind, b?: DrivetrainKind): boolean =>
  a.layout === b?.layout && a.differential === b.differential;

/** @param tried Those that have been fitted in full. The last is the one that this choice challenged. */
export async function judgeDrivetrain(
  fitted: Fitted,
  choice: DrivetrainChoice,
  tried: readonly DrivetrainKind[],
): Promise<DrivetrainVerdict> {
  const isGiven = (part: Part): boolean => choice[BASIS[part]] === 'given';
  // Exact logs that the model follows exactly leave a rival nothing to gain.
  if (isNearlyExact(fitted.noise) && isGiven('layout') && isGiven('differential'))
    return {choice, shifts: [], hasWon: true};
  const {own, rivals} = await fitRivals(fitted, choice);
  const {space} = fitted.setup;

  const open = rivals.filter(rival => (isGiven(rival.part) ? rival.total > DECISIVE.total : !leads(rival, -1)));
  const settled = (part: Part): DrivetrainChoice['basis'] =>
    choice[BASIS[part]] === 'assumed' && !open.some(rival => rival.part === part && rival.drivetrain[part] !== 'lsd')
      ? 'preferred'
      : choice[BASIS[part]]!;
  // On a car that the model does not match, any change of structure gains a little.
  const isPromising = ({total, share, consistency, part, drivetrain}: Rival): boolean =>
    total > DECISIVE.total &&
    (describesTheCar(fitted.noise) ||
      share > PROMISING.share ||
      (!isGiven(part) && consistency > PROMISING.consistency)) &&
    !tried.some(one => isSame(drivetrain, one));
  // The preload is one more unknown, and must pay for itself.
  const merit = ({total, drivetrain}: Rival): number =>
    drivetrain.differential === 'lsd' ? total * (1 - DECISIVE.share) - DECISIVE.total : total;
  const [best] = rivals.filter(isPromising).sort((a, b) => merit(b) - merit(a));
  const moved = (values: Values): Partial<Values> =>
    Object.fromEntries(entriesOf(values).filter(([name, value]) => value !== own[name]));
  return {
    choice: {...choice, basis: settled('differential'), layout_basis: settled('layout')},
    shifts: open.map(({values}) => addInto(space.pointOf(values), space.pointOf(own), -1).map(step => step / 2)),
    challenger: best && {
      choice: {...choice, ...best.drivetrain, [BASIS[best.part]]: 'preferred'},
      start: {...fitted.values, ...moved(best.values)},
    },
    hasWon: rivals.every(rival => !isSame(rival.drivetrain, tried.at(-1)) || leads(rival, -1)),
  };
}

/** What was assumed, what the logs chose, and where they contradict the session. */
export function drivetrainFindings(asked: DrivetrainChoice, chosen: DrivetrainChoice): Finding[] {
  return (['differential', 'layout'] as const).flatMap((part): Finding | [] => {
    const [name, fix] = [NAMES[chosen[part]], HOW_TO_TELL[part]];
    if (asked[BASIS[part]] !== 'assumed') {
      const message = `The car was described as having ${NAMES[asked[part]]}, but the logs clearly show ${name}. It was fitted with ${name}.`;
      return asked[part] === chosen[part] ? [] : {code: 'drivetrain-disagrees', severity: 'warning', message, fix};
    }
    if (chosen[BASIS[part]] === 'preferred')
      return {code: part, severity: 'info', message: `No ${part} was given. The logs show ${name}.`};
    const message = `No ${part} was given, and the logs do not show it. The fit assumes ${name}. The error bars are widened to include the other types.`;
    return {code: part, severity: part === 'layout' ? 'info' : 'warning', message, fix};
  });
}
