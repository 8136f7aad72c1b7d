// One Magic Formula curve for a whole axle, so that a single track with such tyres corners as the car does.
import type {AxleName, Vehicle} from '../domain/vehicle.js';
import {Axle} from '../model/axle.js';
import {staticAxleLoad} from '../model/chassis.js';
import type {State} from '../model/state.js';
import {lateralForce, lateralShare, tyreOf} from '../model/tyre.js';
import {blockEquations, type Residuals} from '../solver/equations.js';
import {diagonalMatrix} from '../solver/matrix.js';
import {minimise} from '../solver/minimise.js';
import {centripetal} from './envelope.js';
import {TARGET_GRAVITY} from './target.js';

export type MagicFormula = [B: number, C: number, D: number, E: number];

/** A force as a share of the axle's standing load, at a slip angle that is positive with the force. */
interface CurvePoint {
  slip: number;
  share: number;
  /** Relative. */
  tolerance: number;
}

const CORNER_TOLERANCE = 0.005;
/** Past the last steady corner the tyres' own curve is all that there is to go by, and it counts for less. */
const SLIDING = {tolerance: 0.05, points: 12, mostSlip: 0.5};
const LOAD_PASSES = 30;
const BOUNDS = {lower: [0.1, 0.5, 0.01, -10], upper: [500, 2.5, 5, 1]};
const DIFFERENCE = 1e-6;

/** As the single track would have to make this corner: with no drive forces, and forces at right angles to the car. */
function cornerPoint({lf, lr}: Vehicle, axle: AxleName, corner: State): CurvePoint {
  const {vx, vy, yawRate, steer} = corner;
  const slip = axle === 'front' ? steer - Math.atan2(vy + lf * yawRate, vx) : -Math.atan2(vy - lr * yawRate, vx);
  return {slip, share: centripetal(corner) / TARGET_GRAVITY, tolerance: CORNER_TOLERANCE};
}

/** Both tyres at one slip angle, under the load transfer that their own force brings. */
function slidingPoint(vehicle: Vehicle, name: AxleName, slip: number): CurvePoint {
  const axle = Object.assign(new Axle(vehicle, name), {demand: 0, load: staticAxleLoad(vehicle, name)});
  const tyre = tyreOf(vehicle, name);
  const mass = (vehicle.mass * (name === 'front' ? vehicle.lr : vehicle.lf)) / (vehicle.lf + vehicle.lr);
  axle.lateralAcceleration = 0;
  for (let pass = 0; pass < LOAD_PASSES; pass++) {
    axle.resolve();
    const force = lateralForce(tyre, -slip, axle.left.load) + lateralForce(tyre, -slip, axle.right.load);
    axle.lateralAcceleration = (axle.lateralAcceleration + force / mass) / 2;
  }
  return {slip, share: axle.lateralAcceleration / TARGET_GRAVITY, tolerance: SLIDING.tolerance};
}

function curvePoints(vehicle: Vehicle, axle: AxleName, corners: readonly State[]): CurvePoint[] {
  const steady = corners.map(corner => cornerPoint(vehicle, axle, corner));
  const reached = Math.max(...steady.map(({slip}) => slip));
  const stride = (SLIDING.mostSlip - reached) / SLIDING.points;
  const length = stride > 0 ? SLIDING.points : 0;
  return [...steady, ...Array.from({length}, (_, i) => slidingPoint(vehicle, axle, reached + (i + 1) * stride))];
}

/** Fits the curve to steady corners, and returns it with its worst relative error of force on them. */
export async function fitAxleCurve(
  vehicle: Vehicle,
  axle: AxleName,
  corners: readonly State[],
): Promise<{curve: MagicFormula; worstError: number}> {
  const tyre = tyreOf(vehicle, axle);
  const points = curvePoints(vehicle, axle, corners);
  const stddev = Float64Array.from(points, ({tolerance}) => tolerance);
  const residuals = ([B, C, D, E]: Float64Array): Residuals => ({
    value: Float64Array.from(points, ({slip, share}) => (D * lateralShare({...tyre, B, C, E}, -slip)) / share - 1),
    stddev,
    weight: stddev.map(() => 1),
  });
  const mean = Float64Array.of(tyre.B, tyre.C, tyre.peakY / tyre.load, tyre.E);
  const {point} = await minimise(
    {
      prior: {
        mean,
        precision: diagonalMatrix([tyre.B ** -2, 1, 1, 0.1]),
        lower: Float64Array.from(BOUNDS.lower),
        upper: Float64Array.from(BOUNDS.upper),
      },

      async linearise(at) {
        const here = residuals(at);
        const columns = [...at.keys()].map(index => {
          const moved = residuals(at.map((value, i) => (i === index ? value + DIFFERENCE : value)));
          return moved.value.map((value, row) => (value - here.value[row]) / DIFFERENCE);
        });
        return [blockEquations(here, columns)];
      },
    },
    mean,
    {iterations: 200, tolerance: 1e-4},
  );
  const errors = residuals(point).value.slice(0, corners.length);
  return {curve: [...point] as MagicFormula, worstError: Math.max(...errors.map(Math.abs))};
}
