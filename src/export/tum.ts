// The optimiser subtracts drag itself and knows no rolling resistance, so both files have the second and not the first.
import {significant} from '../domain/estimate.js';
import {limitCaveats} from '../pace/caveats.js';
import {CRAWL, envelopeOf, isLockLimited, limitsOf} from '../pace/envelope.js';
import {largestWhere, straightLimit} from '../pace/extremes.js';
import {proofOf} from '../pace/proof.js';
import {BRAKING_PARAMETERS, corneringParameters, MOTOR_PARAMETERS} from './provisional.js';
import {CAUTION_OPTIONS, type DraftFile, type Target} from './target.js';
import {floatText, roundedValues} from './yaml-text.js';

const ROWS = 21;
/** m/s². The optimiser rejects a file with more. */
const MOST_MACHINE_ACCELERATION = 20;

function csv(name: string, header: string, uses: string[], rows: number[][]): DraftFile {
  const lines = rows.map(row => `${row.map(floatText).join(',')}\n`).join('');
  return {name, uses, render: comment => `# ${header}\n${comment}${lines}`};
}

/** The g-g-v diagram and the motor's limit for the TUM racing-line optimiser. */
export const tum: Target = {
  takes: ['vMax', ...CAUTION_OPTIONS],
  drivesTheCar: true,
  isFolder: true,
  draft(car, options) {
    const proof = proofOf(car, options);
    const envelope = envelopeOf(proof);
    const {cornering, acceleration, braking, speed: top} = envelope;
    const speeds = Array.from({length: ROWS}, (_, i) => (Math.max(top, options.vMax ?? 0) * i) / (ROWS - 1));
    // The optimiser shares ax_max between braking and driving in a corner.
    const sharedGrip = (options.margin ?? 1) * straightLimit(proof.vehicle, 'throttle');
    const ggv = speeds.map(speed => [speed, Math.min(braking, sharedGrip), cornering.grip(speed)]);
    const machines = speeds.map(speed => [
      speed,
      speed > top * (1 + 1e-9) ? 0 : Math.min(acceleration.motor(speed), acceleration.tyres, MOST_MACHINE_ACCELERATION),
    ]);
    const {mass, drag_coeff: dragcoeff} = car.vehicle;
    const values = roundedValues({
      v_max: top,
      mass,
      dragcoeff,
      curvlim: cornering.curvature(largestWhere(top, speed => isLockLimited(envelope, speed))),
      dyn_model_exp: 1,
    });
    // Rounded down, since the optimiser refuses a v_max beyond the tables.
    values.v_max = Math.floor(100 * top + 1e-6) / 100;
    const listed = Object.entries(values).map(([key, value]) => `${key} ${significant(value, 4)}`);
    const tyresAndBrakes = [...corneringParameters(car.vehicle), ...BRAKING_PARAMETERS];
    return {
      values,
      caveats: limitCaveats(car, options, limitsOf(envelope)),
      notes: [
        `In racecar.ini set ${listed.join(', ')}. The optimiser refuses a v_max above the speeds in these tables.`,
        `That curvlim is the highest curvature that the car can steer at full grip. At low speed it can reach ${significant(cornering.curvature(CRAWL))} 1/m. For a line with such tight corners, take the speeds from \`slipx-id pace\`.`,
      ],
      files: [
        csv('ggv.csv', 'v_mps,ax_max_mps2,ay_max_mps2', tyresAndBrakes, ggv),
        csv('ax_max_machines.csv', 'v_mps,ax_max_machines_mps2', [...MOTOR_PARAMETERS, 'drag_coeff'], machines),
      ],
    };
  },
};
