// What SlipX checks beyond its schemas. An error stops it loading a car; a warning does not.
import {significant} from '../domain/estimate.js';
import type {Finding, FindingCode} from '../domain/finding.js';
import {oversizes} from '../domain/vehicle-values.js';
import {type AxleName, AXLES, type Body, type TyreParameters, type Vehicle} from '../domain/vehicle.js';
import {staticAxleLoad} from '../model/chassis.js';
import {DEGREE} from '../signal/planar.js';
import {clamp} from '../signal/statistics.js';

type Range = readonly [number, number];

export const OUTSIDE_CLASS = 'outside-class';
const CLASS_SIZE = {length: [0.454, 0.654], width: [0.238, 0.341]} as const;
const USUAL_FRICTION: Range = [0.4, 1.6];
const USUAL_SATURATION_SLIP: Range = [0.02, 0.35];
const USUAL_SHARE_OF_BOX_INERTIA: Range = [0.15, 1.5];
const LATEST_USUAL_PEAK = 4;

const degrees = (angle: number): string => `${significant(angle / DEGREE, 2)}°`;

/** NaN, which stands for a value that a file leaves out, is outside nothing. */
const isOutside = (value: number, [low, high]: Range): boolean => value < low || value > high;
const between = ([low, high]: Range): string => `${low} to ${high}`;

function error(code: FindingCode, problem: string, fix: string): Finding {
  return {code, severity: 'error', message: `${problem}, so SlipX will not load this car.`, fix};
}

function warning(code: FindingCode, problem: string, fix: string): Finding {
  return {code, severity: 'warning', message: `${problem}. SlipX gives a warning for this.`, fix};
}

function* sizeFindings(vehicle: Vehicle, body: Body): Generator<Finding> {
  const outside = (['length', 'width'] as const)
    .filter(name => isOutside(body[name], CLASS_SIZE[name]))
    .map(name => `${name} is ${significant(body[name])} m, outside the class's ${between(CLASS_SIZE[name])} m`);
  if (outside.length > 0)
    yield error(
      OUTSIDE_CLASS,
      `The ${outside.join(', and the ')}`,
      'Check the measurement. slipx-id works on a car of this size, and `slipx-id export slipx` writes one that SlipX loads.',
    );
  for (const problem of oversizes(vehicle.lf + vehicle.lr, {...vehicle, ...body}))
    yield error('impossible-geometry', problem, 'Measure both again.');
}

function* inertiaFindings({mass, izz}: Vehicle, {ixx, iyy, length, width}: Body): Generator<Finding> {
  if (ixx + iyy < izz || iyy + izz < ixx || izz + ixx < iyy) {
    const moments = [ixx, iyy, izz].map(moment => significant(moment)).join(', ');
    yield error(
      'impossible-inertia',
      `Of ixx, iyy and izz (${moments} kg·m²), one is more than the other two together`,
      'Correct ixx and iyy, or leave them out of the session: the model does not use them.',
    );
  }
  const share = izz / ((mass * (length ** 2 + width ** 2)) / 12);
  if (isOutside(share, USUAL_SHARE_OF_BOX_INERTIA)) {
    const problem = `izz is ${significant(share, 2)} times that of a uniform box of the same size and mass, where ${between(USUAL_SHARE_OF_BOX_INERTIA)} is usual`;
    yield warning(
      'unusual-inertia',
      problem,
      'Measure izz with a two-string (bifilar) pendulum: slipx-id init shows how.',
    );
  }
}

/** The force peaks where the curve's sine reaches 90°, so it peaks late if that angle is still to come. */
function peaksLate({shape_c: c, curvature_e: e}: TyreParameters): boolean {
  const slip = LATEST_USUAL_PEAK / c;
  return c * Math.atan(slip - e * (slip - Math.atan(slip))) < Math.PI / 2;
}

function* tyreWarnings(vehicle: Vehicle, axle: AxleName): Generator<[code: FindingCode, problem: string, fix: string]> {
  const tyre = vehicle[`tyre_${axle}`];
  for (const name of ['mu_y0', 'mu_x0'] as const) {
    if (!isOutside(tyre[name], USUAL_FRICTION)) continue;
    const problem = `${name} is ${significant(tyre[name])}, where ${between(USUAL_FRICTION)} is usual`;
    yield ['unusual-friction', problem, `Drive ${name === 'mu_y0' ? 'circle-to-slip' : 'launch'} to check it.`];
  }
  const stiffness = (axle === 'front' ? vehicle.c_alpha_f : vehicle.c_alpha_r) / 2;
  const slip = (tyre.mu_y0 * (staticAxleLoad(vehicle, axle) / 2)) / stiffness;
  if (isOutside(slip, USUAL_SATURATION_SLIP)) {
    const problem = `friction limit is reached at a slip angle of ${degrees(slip)}, where ${USUAL_SATURATION_SLIP.map(degrees).join(' to ')} is usual`;
    yield ['unusual-stiffness', problem, 'Check the mass, and drive skidpad and circle-to-slip.'];
  }
  if (peaksLate(tyre)) {
    const problem = `peak force comes at an unusually large slip angle: over ${LATEST_USUAL_PEAK} times the angle at which a linear tyre gives that force`;
    yield ['late-force-peak', problem, 'Drive ramp-steer until the car slides, to identify shape_c and curvature_e.'];
  }
}

/** What holds for both tyres is said once. */
function tyreFindings(vehicle: Vehicle): Finding[] {
  const [front, rear] = AXLES.map(axle => [...tyreWarnings(vehicle, axle)]);
  const has = (list: typeof front, problem: string): boolean => list.some(entry => entry[1] === problem);
  const rearOnly = rear.filter(([, problem]) => !has(front, problem));
  return [...front, ...rearOnly].map(([code, problem, fix]) => {
    const which = !has(front, problem) ? 'The rear' : has(rear, problem) ? 'Each' : 'The front';
    return warning(code, `${which} tyre's ${problem}`, fix);
  });
}

export function slipxFindings(vehicle: Vehicle, body: Body): Finding[] {
  return [...sizeFindings(vehicle, body), ...inertiaFindings(vehicle, body), ...tyreFindings(vehicle)];
}

/** With the nearest length and width that SlipX loads. */
export function bodyInClass(body: Body): Body {
  return {...body, length: clamp(body.length, ...CLASS_SIZE.length), width: clamp(body.width, ...CLASS_SIZE.width)};
}
