// One Magic Formula curve for a whole axle, so that a single track with such tyres corners as the car does.
import {levenbergMarquardt} from 'ml-levenberg-marquardt';
import type {AxleName, Vehicle} from '../domain/vehicle.js';
import {Axle} from '../model/axle.js';
import {staticAxleLoad} from '../model/chassis.js';
import type {State} from '../model/state.js';
import {lateralForce, lateralShare, tyreOf} from '../model/tyre.js';
import {centripetal} from '../pace/extremes.js';
import type {AxleCurve} from './score.js';
import {TARGET_GRAVITY} from './target.js';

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
const BOUNDS = {minValues: [0.1, 0.5, 0.01, -10], maxValues: [500, 2.5, 5, 1]};
/** In tolerances: beyond it a point counts for less and less, as under the Cauchy loss. */
const LOSS_WIDTH = 2.8;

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

export function magicFormula([B, C, D, E]: readonly number[]): AxleCurve {
  return slip => D * lateralShare({B, C, E}, -slip);
}

/** Fits B, C, D and E to steady corners, and returns them with their worst relative error of force there. */
export function fitAxleCurve(
  vehicle: Vehicle,
  axle: AxleName,
  corners: readonly State[],
): {curve: number[]; worstError: number} {
  const tyre = tyreOf(vehicle, axle);
  const points = curvePoints(vehicle, axle, corners);
  const errorsOf = (curve: number[]): number[] => points.map(({slip, share}) => magicFormula(curve)(slip) / share - 1);
  const softened = (z: number): number => Math.sign(z) * LOSS_WIDTH * Math.sqrt(Math.log1p((z / LOSS_WIDTH) ** 2));
  const initialValues = [tyre.B, tyre.C, tyre.peakY / tyre.load, tyre.E];
  const spreads = [tyre.B, 1, 1, 3];
  // The last four rows keep the curve near the tyre's own where the points say little.
  const rowsOf = (curve: number[]): number[] => [
    ...errorsOf(curve).map((error, i) => softened(error / points[i].tolerance)),
    ...curve.map((value, i) => (value - initialValues[i]) / spreads[i]),
  ];
  const x = [...rowsOf(initialValues).keys()];
  // The peak D may not pass the tyre's own friction.
  const {parameterValues} = levenbergMarquardt(
    {x, y: x.map(() => 0)},
    curve => Array.prototype.at.bind(rowsOf(curve)),
    {
      ...BOUNDS,
      maxValues: BOUNDS.maxValues.with(2, initialValues[2]),
      initialValues,
      damping: 1e5,
      gradientDifference: 1e-6,
      maxIterations: 300,
    },
  );
  const errors = errorsOf(parameterValues).slice(0, corners.length);
  return {curve: parameterValues, worstError: Math.max(...errors.map(Math.abs))};
}
