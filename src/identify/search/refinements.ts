// What a real car has and the plain model lacks is added only where it predicts windows that were left out.
import {findParameter, namesWhere, parameter, type ParameterName, type Values} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import {type Deviation, supportedDeviations} from '../../estimator/deviations.js';
import {lostWindows} from '../../estimator/misfit.js';
import {describesTheCar, isNearlyExact, type Noise} from '../../estimator/noise.js';
import type {ParameterSpace} from '../../estimator/space.js';
import {leftOutCosts, newtonStep, restricted} from '../../solver/covariance.js';
import {type NormalEquations, predictedChange, totalEquations} from '../../solver/equations.js';
import {addInto, diagonalOf, subvector} from '../../solver/matrix.js';
import {boundedStep} from '../../solver/minimise.js';
import {advantage, type CarSetup, finalRule, fitFrom, type Fitted, PROBE_RULE} from './fitted.js';

/** One is tried only `after` the simpler one that could stand in for it has been taken. */
export const REFINEMENTS: {names: ParameterName[]; after?: ParameterName; meaning: string}[] = [
  {names: ['mu_y0_rear'], meaning: 'a separate friction for the rear tyres'},
  {
    names: ['shape_c_rear', 'curvature_e_rear'],
    after: 'mu_y0_rear',
    meaning: 'a separate tyre curve for the rear tyres',
  },
  {names: ['steer_asymmetry'], meaning: 'steering that differs between left and right'},
  {names: ['steer_curve'], meaning: 'non-linear steering'},
  {names: ['steer_play'], meaning: 'free play in the steering'},
  {names: ['imu_filter'], meaning: 'a low-pass filter in the IMU'},
  {names: ['pose_filter'], meaning: 'a low-pass filter on the pose'},
  {names: ['pose_tracker'], meaning: 'a tracking filter on the pose'},
  {names: ['pose_blend'], meaning: 'a pose that is mixed with odometry'},
  {names: ['slope_x', 'slope_y'], meaning: 'a sloping floor'},
];

/**
 * A useless term gains about 0.5 by chance. The gain must also be spread over the windows, not owed to one.
 * One that gains next to nothing on the `fitted` windows is not tried on those left out.
 */
const NEEDED = {total: 5, consistency: 1.3, fitted: 1};
/** In prior stddevs. A very clean log can support a term that is too small to matter. */
const SMALLEST_EFFECT = 0.1;
const FEWEST_WINDOWS = 6;
/** For a step that is taken untried: it moves only what the logs determine well. */
const UNTRIED_DAMPING = 10;

type Candidates = ParameterName[][];

function candidatesFor({space}: CarSetup, noise: Noise): Candidates {
  const isNew = (name: ParameterName): boolean =>
    // A clip that is fitted comes after the play, and exact logs have nothing left for a nuisance to explain.
    !(name === 'steer_play' && space.names.some(other => other.startsWith('clip_'))) &&
    !(isNearlyExact(noise) && (name === 'steer_play' || parameter(name).group === 'sensor')) &&
    !space.names.includes(name) &&
    space.priors[parameter(name).front ?? name].spread > 0;
  return REFINEMENTS.filter(({after}) => !after || space.names.includes(after))
    .map(({names}) => names.filter(isNew))
    .filter(names => names.length > 0);
}

/** The places of the free unknowns, and of these pinned ones. */
function freeWith({names, pinned}: ParameterSpace, extra: readonly string[]): number[] {
  return [...names.keys()].filter(i => !pinned.includes(names[i]) || extra.includes(names[i]));
}

/** The Newton step with these candidates set free. One that would have to be negative, and cannot be, stays pinned. */
function stepWith(space: ParameterSpace, total: NormalEquations, names: readonly string[]): Float64Array {
  const free = freeWith(space, names);
  const own = newtonStep(restricted(total, free));
  const step = Float64Array.from(space.names, (_, index) => own[free.indexOf(index)] ?? 0);
  const possible = names.filter(
    name => step[space.names.indexOf(name as ParameterName)] >= 0 || findParameter(name)!.bounds[0] !== 0,
  );
  return possible.length < names.length ? stepWith(space, total, possible) : step;
}

/** Chooses greedily, from the equations of a fit in which every candidate was pinned at no effect. */
function supported(fitted: Fitted, candidates: Candidates): ParameterName[] {
  const {space} = fitted.setup;
  const costsWith = (names: readonly string[]): number[] => leftOutCosts(space.prior, fitted, freeWith(space, names));
  const total = totalEquations(space.prior, fitted);
  const matters = (names: readonly string[]): boolean => {
    const step = stepWith(space, total, [...chosen, ...names]);
    const gain = predictedChange(total, stepWith(space, total, chosen)) - predictedChange(total, step);
    const precisions = diagonalOf(space.prior.precision);
    return (
      gain > NEEDED.fitted &&
      space.names.some(
        (name, i) => names.includes(name) && Math.abs(step[i]) * Math.sqrt(precisions[i]) > SMALLEST_EFFECT,
      )
    );
  };
  const chosen: ParameterName[] = [];
  if (fitted.blocks.length < FEWEST_WINDOWS) return chosen;
  for (let costs = costsWith([]); ;) {
    const [best] = candidates
      .filter(names => !chosen.includes(names[0]) && matters(names))
      .map(names => ({names, costs: costsWith([...chosen, ...names])}))
      .map(trial => ({...trial, ...advantage(costs, trial.costs)}))
      .filter(({total, consistency}) => total > NEEDED.total && consistency > NEEDED.consistency)
      .sort((a, b) => b.total - a.total);
    if (!best) return chosen;
    chosen.push(...best.names);
    costs = best.costs;
  }
}

/** Drops the candidates that were turned down, and keeps how far each would have moved the rest. */
function without(fitted: Fitted, candidates: Candidates, space: ParameterSpace, shifts: Float64Array[]): Fitted {
  const widest = fitted.setup.space;
  const kept = space.names.map(name => widest.names.indexOf(name));
  const total = totalEquations(widest.prior, fitted);
  const shiftBy = (names: readonly string[]): Float64Array => subvector(stepWith(widest, total, names), kept);
  const point = subvector(fitted.point, kept);
  return {
    ...fitted,
    setup: {...fitted.setup, space},
    point,
    values: space.valuesAt(point),
    blocks: fitted.blocks.map(block => restricted(block, kept)),
    rejectedShifts: [
      ...candidates.map(names => addInto(shiftBy(names), shiftBy([]), -1)),
      ...shifts.map(shift => subvector(shift, kept)),
    ],
  };
}

/** A log's own value must explain what no refinement can, or explain the same better than all of them together. */
function deviationsOf(fitted: Fitted, candidates: Candidates): ReturnType<typeof supportedDeviations<ParameterName>> {
  const {space} = fitted.setup;
  const beside = supportedDeviations(fitted, freeWith(space, candidates.flat()));
  if (beside.chosen.length > 0) return beside;
  const instead = supportedDeviations(fitted, freeWith(space, []));
  const total = totalEquations(space.prior, fitted);
  const [plain, refined] = [[], candidates.flat()].map(names => predictedChange(total, stepWith(space, total, names)));
  return instead.chosen.length === 0 || instead.gain > plain - refined ? instead : beside;
}

/**
 * The car has the trim of the last log, so where that one differs, it is the others that deviate. So too for the grip of
 * two logs, where neither is the majority and rounding would choose.
 */
function withLatestAsCar(found: Deviation<ParameterName>[], {windows, space}: CarSetup): Deviation<ParameterName>[] {
  const logs = [...new Set(windows.map(({log}) => log))];
  const followed = logs.length === 2 ? ['steer_offset', 'mu_y0'] : ['steer_offset'];
  const taken = [...found, ...space.unknowns.flatMap(({deviation}) => deviation ?? [])];
  return found.flatMap(one =>
    followed.includes(one.of) && one.log === logs.at(-1)
      ? logs.filter(log => !taken.some(other => other.of === one.of && other.log === log)).map(log => ({...one, log}))
      : one,
  );
}

/** Where the last linearisation puts the least cost over other unknowns. In its log, a deviation has its parameter's column. */
function predictedIn(space: ParameterSpace, {setup, blocks, values}: Fitted): Values {
  const point = space.pointOf(values);
  const own = blocks.map((block, i) => {
    const {log} = setup.windows[i];
    const names = space.unknowns.map(({name, deviation}) => (deviation?.log === log ? deviation.of : name));
    return restricted(
      block,
      names.map(name => setup.space.names.indexOf(name)),
    );
  });
  const total = totalEquations(space.prior, {point, blocks: own});
  return space.valuesAt(addInto(boundedStep(total, space, point, UNTRIED_DAMPING), point));
}

export function withoutWindows(setup: CarSetup, lost: CarSetup['windows'] = []): CarSetup {
  return {
    ...setup,
    windows: setup.windows.filter(window => !lost.includes(window)),
    lost: [...(setup.lost ?? []), ...lost],
  };
}

/**
 * Fits, then takes the refinements that the fit supports and fits again, until there are no more.
 * @param isProbe Another fit follows, so this one needs neither a covariance nor the slow last steps.
 */
export async function fitAndRefine(
  setup: CarSetup,
  last: Pick<Fitted, 'values' | 'noise' | 'curvature'>,
  isProbe = false,
): Promise<Fitted> {
  const {space} = setup;
  const candidates = candidatesFor(setup, last.noise);
  const widest = space.over([...space.names, ...candidates.flat()], [...space.pinned, ...candidates.flat()]);
  const unvaried = isProbe ? space.pinned : [];
  // Where the model matches the car, small gains count, and small residuals add no curvature.
  const isSound = describesTheCar(last.noise);
  const isLoose = isProbe && !isSound;
  const own = {...setup, space: widest, unvaried, curvature: isSound ? undefined : last.curvature};
  const fitted = await fitFrom(own, last.values, isLoose ? PROBE_RULE : finalRule(last.noise));
  if (isLoose && describesTheCar(fitted.noise)) return fitAndRefine(setup, fitted, isProbe);
  const lost = await lostWindows(fitted);
  if (lost.length > 0) return fitAndRefine(withoutWindows(setup, lost), fitted, isProbe);
  const found = deviationsOf(fitted, candidates);
  const deviations = withLatestAsCar(found.chosen, setup);
  const deviated = deviations.map(({of}) => of);
  // Another trim or floor would pass for a refinement, so it goes first.
  const chosen = [
    ...(deviated.some(name => parameter(name).group !== 'sensor') ? [] : supported(fitted, candidates)),
    ...candidates.filter(names => names.some(name => deviated.includes(name))).flat(),
  ];
  const toPin = describesTheCar(fitted.noise)
    ? []
    : namesWhere(({name, chassis}) => chassis && !space.pinned.includes(name));
  // Such a fit ends while it still creeps along its valley, and about as far again may be left.
  const unfinished = own.curvature ? [fitted.lastMove] : [];
  if (chosen.length + toPin.length + deviations.length === 0)
    return without(fitted, candidates, space, [...found.nearMisses, ...unfinished]);
  const wider = space.over([...space.names, ...chosen], [...space.pinned, ...toPin]).withDeviations(deviations);
  // With few windows the quadratic model can lead to a far minimum, so only a probe trusts it.
  const start = isLoose ? predictedIn(wider, fitted) : fitted.values;
  // A filter at 0 has no slope to start from.
  const filters = chosen.filter(name => parameter(name).trial && !start[name]);
  const values = {...start, ...recordOf(filters, name => parameter(name).trial!)};
  return fitAndRefine({...setup, space: wider}, {...fitted, values}, isProbe);
}
