// A car that differs from the fitted one by what the user sets.
import type {LimitName} from '../domain/identification.js';
import {namesWhere, parameter, type ParameterName, type Values} from '../domain/parameters.js';
import {recordOf} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import {valuesOfVehicle, withChanged} from '../domain/vehicle-values.js';
import {BODY_NAMES, DIFFERENTIALS, LAYOUTS, type Vehicle} from '../domain/vehicle.js';
import {withGrip, withLoads} from '../model/ballast.js';
import {parseTypedNumber} from '../text/numbers.js';
import {didYouMean, matchWord} from '../text/words.js';
import {envelopeOf, limitsOf} from './envelope.js';
import {type Proof, UNCAPPED} from './proof.js';

export interface Changes extends Partial<Pick<Vehicle, 'layout' | 'differential'>> {
  values: Partial<Values>;
  /** The friction is set to a number, so what the logs reached no longer bounds the cornering. */
  statesGrip: boolean;
}

const CHOICES = {layout: LAYOUTS, differential: DIFFERENTIALS} as const;
const NUMBERS = namesWhere<ParameterName>(({name, stored}) => stored && !BODY_NAMES.some(body => body === name));

function nameOf(typed: string): string {
  const known = [...NUMBERS, ...Object.keys(CHOICES)];
  const word = typed
    .trim()
    .replace(/^car\./i, '')
    .replace(/^(grip|mu|friction)$/i, 'mu_y0');
  const name = matchWord(word, known);
  if (name) return name;
  const remedy = didYouMean(
    word,
    known,
    'Set grip, layout, differential, or a value that `slipx-id show --all` lists.',
  );
  throw new Refusal('unknown-setting', `The car has no value called "${typed}".`, remedy);
}

/** A number, or a change such as -20%. */
function numberOf(name: ParameterName, text: string, now: number): number {
  const {bounds, unit} = parameter(name);
  const {readings = [], unit: typedUnit = ''} = parseTypedNumber(text) ?? {};
  const isChange = typedUnit === '%' && /^\s*[-+]/.test(text);
  const value = isChange ? now * (1 + readings[0] / 100) : ['', unit].includes(typedUnit) ? readings[0] : NaN;
  if (value >= bounds[0] && value <= bounds[1]) return value;
  const remedy = `Give ${bounds.join(' to ')}${unit === '1' ? '' : ` ${unit}`}, or a change such as -20%.`;
  throw new Refusal('bad-setting', `${name} cannot be "${text}".`, remedy);
}

/** @param settings NAME=VALUE, as typed. */
export function changesOf(vehicle: Vehicle, settings: readonly string[]): Changes {
  const now = valuesOfVehicle(vehicle);
  const changes: Changes = {values: {}, statesGrip: false};
  for (const setting of settings) {
    const [typed, text = ''] = setting.split('=');
    const name = nameOf(typed);
    if (name === 'layout' || name === 'differential') {
      const choice = matchWord(text, CHOICES[name]);
      if (!choice)
        throw new Refusal('bad-setting', `${name} cannot be "${text}".`, `Give ${CHOICES[name].join(' or ')}.`);
      Object.assign(changes, {[name]: choice});
      continue;
    }
    const {name: key, front = key} = parameter(name as ParameterName);
    changes.values = {...changes.values, [key]: numberOf(key, text, now[key] ?? now[front])};
    changes.statesGrip ||= key === 'mu_y0' && !text.includes('%');
  }
  return changes;
}

/** A change of `lf` or `lr` alone keeps the wheelbase. */
function changedVehicle(
  vehicle: Vehicle,
  {values, layout = vehicle.layout, differential = vehicle.differential}: Changes,
): Vehicle {
  const wheelbase = vehicle.lf + vehicle.lr;
  const {mass = vehicle.mass, lf = wheelbase - (values.lr ?? vehicle.lr), lr = wheelbase - lf} = values;
  if (!(lf > 0 && lr > 0)) {
    const problem = `The centre of gravity would lie outside the wheelbase of ${wheelbase.toFixed(3)} m.`;
    throw new Refusal('bad-setting', problem, 'Give lf and lr in metres, from the centre of gravity to each axle.');
  }
  const loaded = withLoads(vehicle, {mass, lf, lr});
  return {...withChanged(loaded, {...values, mu_y0: loaded.tyre_front.mu_y0}), layout, differential};
}

/**
 * A change of `mu_y0` is a new floor, which moves every friction. What the logs reached moves with the floor, and by
 * as much as the other changes move the model's own limit.
 */
export function proofWith(proof: Proof, fitted: Vehicle, changes: Changes): Proof {
  const {values, statesGrip} = changes;
  const floor = (values.mu_y0 ?? NaN) / (statesGrip ? proof.vehicle : fitted).tyre_front.mu_y0 || 1;
  const onFloor = withGrip(proof.vehicle, floor);
  const [vehicle, lock] = [changedVehicle(onFloor, changes), values.steer_max ?? proof.lock];
  const caps = {...UNCAPPED, speed: proof.caps.speed};
  const [before, after] = [{vehicle: onFloor}, {vehicle, lock}].map(one =>
    limitsOf(envelopeOf({...proof, ...one, caps})),
  );
  const moved = (name: LimitName, factor: number): number => (proof.caps[name] * factor * after[name]) / before[name];
  return {
    ...proof,
    vehicle,
    lock,
    caps: {
      cornering: statesGrip ? Infinity : moved('cornering', floor),
      // More grip does not make a motor stronger.
      ...recordOf(['acceleration', 'braking'], name => moved(name, Math.min(floor, 1))),
      speed: values.v_max === undefined ? caps.speed : Infinity,
    },
  };
}
