// The optimiser subtracts drag itself and knows no rolling resistance, so both files have the second and not the first.
import type {Car} from '../domain/car.js';
import {significant} from '../domain/estimate.js';
import {Refusal} from '../domain/refusal.js';
import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import {Model} from '../model/model.js';
import {clamp} from '../signal/statistics.js';
import {
  centripetal,
  commonLock,
  cornersToLimit,
  flatOut,
  withUnlimitedMotor,
  withUnlimitedTraction,
} from './envelope.js';
import {BRAKING_PARAMETERS, MOTOR_PARAMETERS, corneringParameters} from './provisional.js';
import type {DraftFile, Target} from './target.js';
import {floatText} from './yaml-text.js';

const [GGV, MACHINES] = ['ggv.csv', 'ax_max_machines.csv'];
const ROWS = 21;
/** m/s². The optimiser rejects a file with more. */
const MOST_MACHINE_ACCELERATION = 20;
/** The tyres are the limit from this many times the speed at which full lock would use all their grip. */
const CLEAR_OF_LOCK = 1.3;

/** The hardest steady corner. The optimiser has its own limit on curvature, so the steering lock must not show here. */
function lateralGrip(car: Car, vehicle: Vehicle): (speed: number) => number {
  const model = new Model(withUnlimitedMotor(vehicle));
  const lock = commonLock(car);
  const slowest = CLEAR_OF_LOCK * Math.sqrt((vehicle.mu_clip * GRAVITY * (vehicle.lf + vehicle.lr)) / Math.tan(lock));
  return rowSpeed => {
    const speed = Math.max(rowSpeed, slowest);
    const hardest = cornersToLimit(model, speed, lock).at(-1);
    if (hardest) return centripetal(hardest);
    throw new Refusal(
      'no-steady-corner',
      `${car.name} holds no steady corner at ${significant(speed)} m/s: it spins.`,
      'Give a --v-max below that, and keep the optimiser to it.',
    );
  };
}

function csv(name: string, header: string, uses: string[], rows: number[][]): DraftFile {
  const lines = rows.map(row => `${row.map(floatText).join(',')}\n`).join('');
  return {name, uses, render: comment => `# ${header}\n${comment}${lines}`};
}

/** The g-g-v diagram and the motor's limit for the TUM racing-line optimiser. */
export const tum: Target = {
  takes: ['vMax'],
  fileNames: () => [GGV, MACHINES],
  draft(car, {vMax = car.vehicle.v_max, progress}) {
    const vehicle = {...car.vehicle, drag_coeff: 0};
    const traction = flatOut(withUnlimitedMotor(vehicle), 'throttle');
    const braking = flatOut(vehicle, 'brake');
    const motor = flatOut(withUnlimitedTraction(vehicle), 'throttle');
    const grip = lateralGrip(car, vehicle);
    const speeds = Array.from({length: ROWS}, (_, i) => (vMax * i) / (ROWS - 1));
    const ggv = speeds.map((speed, i) => {
      progress?.(i / ROWS, `Cornering at ${speed.toFixed(1)} m/s`);
      return [speed, Math.min(traction(speed), -braking(speed)), grip(speed)];
    });
    const machines = speeds.map(speed => [speed, clamp(motor(speed), 0, MOST_MACHINE_ACCELERATION)]);
    const settings = {
      v_max: vMax,
      mass: vehicle.mass,
      dragcoeff: car.vehicle.drag_coeff,
      curvlim: Math.tan(commonLock(car)) / (vehicle.lf + vehicle.lr),
    };
    const listed = Object.entries(settings).map(([key, value]) => `${key} ${significant(value, 4)}`);
    const [driving, stopping] = [traction(vMax / 2), -braking(vMax / 2)].map(value => significant(value));
    return {
      notes: [
        `Neither file holds drag. In racecar.ini set ${listed.join(', ')}; a lower v_max is fine.`,
        `The optimiser brakes at ax_max too, so that is the lesser of what the tyres can drive (${driving} m/s²) and what the car can brake (${stopping} m/s²).`,
      ],
      files: [
        csv(GGV, 'v_mps,ax_max_mps2,ay_max_mps2', [...corneringParameters(vehicle), ...BRAKING_PARAMETERS], ggv),
        csv(MACHINES, 'v_mps,ax_max_machines_mps2', [...MOTOR_PARAMETERS, 'drag_coeff'], machines),
      ],
    };
  },
};
