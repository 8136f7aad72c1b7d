import {significant} from './estimate.js';
import {namesWhere, parameter, type ParameterName, PER_AXLE, type Values} from './parameters.js';
import {recordOf} from './records.js';
import {type Body, BODY_NAMES, type ScalarName, type TyreParameters, type Vehicle} from './vehicle.js';

export const DEFAULT_V_EPS = 0.5;

const REAR = PER_AXLE.map(name => `${name}_rear` as const);
export const SCALARS = namesWhere<ScalarName>(
  ({name, stored, perAxle, front}) => stored && !perAxle && !front && !BODY_NAMES.some(body => body === name),
);

/** A name that is absent takes the stock car's value, and a `_rear` one the front's. */
export function vehicleFromValues(
  values: Partial<Values>,
  drivetrain: Pick<Vehicle, 'layout' | 'differential'>,
): Vehicle {
  const value = (name: ParameterName): number => values[name] ?? parameter(name).typical;
  const front: TyreParameters = recordOf(PER_AXLE, value);
  const rear: TyreParameters = recordOf(PER_AXLE, (name, i) => values[REAR[i]] ?? front[name]);
  return Object.assign(recordOf(SCALARS, value), {
    mu_clip: Math.min(front.mu_y0, rear.mu_y0),
    tyre_front: front,
    tyre_rear: rear,
    layout: drivetrain.layout,
    differential: drivetrain.differential,
    v_eps: DEFAULT_V_EPS,
  });
}

/** A `_rear` name is present only where the axles differ. */
export function valuesOfVehicle(vehicle: Vehicle, body?: Body): Values {
  const {tyre_front: front, tyre_rear: rear} = vehicle;
  const differing = PER_AXLE.filter(name => Math.abs(rear[name] - front[name]) > 1e-9);
  return {
    ...recordOf(SCALARS, name => vehicle[name]),
    ...front,
    ...Object.fromEntries(differing.map(name => [`${name}_rear`, rear[name]])),
    ...body,
  } as Values;
}

/** The same car with some values in place of its own. */
export function withChanged(vehicle: Vehicle, changes: Partial<Values>): Vehicle {
  return {...vehicleFromValues({...valuesOfVehicle(vehicle), ...changes}, vehicle), v_eps: vehicle.v_eps};
}

/** Says of the wheelbase and each track that it is more than the body holds. A size that is absent or NaN fits. */
export function oversizes(wheelbase: number | undefined, sizes: Partial<Values>): string[] {
  const spans = [
    ['wheelbase (lf + lr)', wheelbase, 'length'],
    ['front track (track_front)', sizes.track_front, 'width'],
    ['rear track (track_rear)', sizes.track_rear, 'width'],
  ] as const;
  return spans.flatMap(([part, size = NaN, whole]) => {
    const limit = sizes[whole] ?? NaN;
    if (!(size > limit)) return [];
    // Two sizes that differ must not print alike.
    const digits = [3, 4, 5, 6].find(each => significant(size, each) !== significant(limit, each));
    const [big, small] = [size, limit].map(metres => significant(metres, digits ?? 17));
    return `The ${part} of ${big} m is more than the ${whole} of ${small} m`;
  });
}
