// Bench values that the car's own size rules out. No log reveals these, and they would scale other values without a trace.
import {significant} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import {parameter} from '../../domain/parameters.js';
import type {BenchName, Session} from '../../domain/session.js';

interface Limit {
  name: BenchName;
  /** For a wheelbase in metres and a mass in kilograms. */
  most(wheelbase: number, mass: number): number;
  slip: string;
}

/** A stock car has 0.16, 0.22 and 34 where these have 0.26, 0.6 and 65, and a monster truck 0.22, 0.4 and 45. */
const LIMITS: Limit[] = [
  {name: 'wheel_radius', most: wheelbase => 0.26 * wheelbase, slip: 'Is it the diameter?'},
  {name: 'h_cog', most: wheelbase => 0.6 * wheelbase, slip: 'Is it in metres, and measured from the floor?'},
  {name: 'mass', most: wheelbase => Math.max(65 * wheelbase ** 2, 3), slip: 'Is it in pounds?'},
  // All the mass would have to lie further out than the axles are apart.
  {name: 'izz', most: (wheelbase, mass) => mass * wheelbase ** 2, slip: 'Is it in kg·m²?'},
];

/** A mass is only doubted, since a heavy car can be built. The others are left out, and a stock car's stand in. */
export function withoutImpossibleBench(session: Session): {session: Session; findings: Finding[]} {
  const bench = {...session.car.bench};
  const given = (name: BenchName): number => bench[name] ?? parameter(name).typical;
  const wheelbase = given('lf') + given('lr');
  const findings = LIMITS.flatMap(({name, most, slip}): Finding | [] => {
    const [value, {unit, meaning}] = [bench[name], parameter(name)];
    if (value === undefined || value <= most(wheelbase, given('mass'))) return [];
    if (name !== 'mass') delete bench[name];
    const done = name === 'mass' ? 'It was used. If it is too high, every stiffness is too high.' : 'It was not used.';
    return {
      code: 'bench-disagrees',
      severity: 'warning',
      message: `${name} is given as ${significant(value)} ${unit}, which is too large for a wheelbase of ${significant(wheelbase)} m. ${slip} ${done}`,
      fix: `Measure again: ${meaning.toLowerCase()}.`,
    };
  });
  return {session: {...session, car: {...session.car, bench}}, findings};
}
