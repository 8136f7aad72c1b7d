import {PER_AXLE} from '../domain/parameters.js';
import {Refusal, unknownName} from '../domain/refusal.js';
import {SCALARS} from '../domain/vehicle-values.js';
import type {Tier, Vehicle} from '../domain/vehicle.js';

export const TIERS: readonly Tier[] = ['L0', 'L1', 'L2'];

const KINEMATIC = ['lf', 'lr', 'steer_max', 'accel_max', 'decel_max', 'v_max'] as const;
const NEEDS = {
  L0: KINEMATIC,
  L1: [...KINEMATIC, 'mass', 'izz', 'c_alpha_f', 'c_alpha_r', 'drag_coeff', 'roll_resist', 'v_eps', 'mu_clip'],
  L2: [...SCALARS.filter(name => name !== 'lsd_preload'), 'v_eps'],
} as const;

/** Takes a tier as typed. L3 is SlipX's name for a tier that nobody has built, and no simpler one stands in for it. */
export function tierNamed(name: string): Tier {
  const tier = TIERS.find(known => known === name.trim().toUpperCase());
  if (tier) return tier;
  throw unknownName('tier', name, TIERS);
}

/** The names of the values that a tier needs and the car leaves out. */
export function missingValues(vehicle: Vehicle, tier: Tier): string[] {
  const needed = NEEDS[tier].map((name): [string, number] => [name, vehicle[name]]);
  if (tier === 'L2') {
    if (vehicle.differential === 'lsd') needed.push(['lsd_preload', vehicle.lsd_preload]);
    for (const name of PER_AXLE) needed.push([name, vehicle.tyre_front[name] + vehicle.tyre_rear[name]]);
  }
  return needed.filter(([, value]) => typeof value !== 'number' || Number.isNaN(value)).map(([name]) => name);
}

/** The tiers that the car has the values for, simplest first. */
export function availableTiers(vehicle: Vehicle): Tier[] {
  return TIERS.filter(tier => missingValues(vehicle, tier).length === 0);
}

export function requireValues(vehicle: Vehicle, tier: Tier): void {
  const missing = missingValues(vehicle, tier);
  if (missing.length === 0) return;
  const simpler = availableTiers(vehicle).at(-1);
  throw new Refusal(
    'value-missing',
    `Tier ${tier} needs ${missing.join(', ')}, which the car does not give.`,
    `Add what is missing to the car's files${simpler ? `, or use tier ${simpler}` : ''}.`,
  );
}
