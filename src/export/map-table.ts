import {significant} from '../domain/estimate.js';
import {Model} from '../model/model.js';
import {askedAngle} from '../model/steering.js';
import {trimmedCorner} from '../model/trim.js';
import {gripCaveat} from '../pace/caveats.js';
import {envelopeOf, limitsOf} from '../pace/envelope.js';
import {centripetal} from '../pace/extremes.js';
import {proofOf} from '../pace/proof.js';
import {heldAt, interpolate} from '../signal/series.js';
import {clamp} from '../signal/statistics.js';
import type {YawRateModel} from '../validate/score-run.js';
import {corneringParameters} from './provisional.js';
import {ROAD_WHEEL_NOTE} from './single-track.js';
import {stackName} from './stack-name.js';
import {CAUTION_OPTIONS, type Target} from './target.js';
import {floatText} from './yaml-text.js';

const evenly = (from: number, step: number, length: number): number[] =>
  Array.from({length}, (_, i) => from + i * step);

const SPEEDS = evenly(0.5, 6.5 / 64, 65);
const STEERS = [...evenly(0, 0.1 / 30, 30), ...evenly(0.1, 0.3 / 29, 30)];
/** The last row is a sum that may come out a hair over a lock of the same angle. */
const ROUNDING = 1e-9;

/** The controller inverts a column, so it ends where it stops rising. It also ends at the proven grip. */
function risingColumn(model: Model, speed: number, lock: number, grip: number): number[] {
  const column = [0];
  let corner = trimmedCorner(model, speed, 0);
  for (const steer of STEERS.slice(1)) {
    corner = corner && steer <= lock + ROUNDING ? trimmedCorner(model, speed, steer, corner) : undefined;
    if (!corner || centripetal(corner) <= column.at(-1)! || centripetal(corner) > grip) break;
    column.push(centripetal(corner));
  }
  return column;
}

/** The table read forwards, in the nearest speed's column: a car that is always in a steady corner. */
function tableModel(columns: readonly number[][]): YawRateModel {
  const curves = columns.map(column => ({
    time: Float64Array.from(column, (_, row) => STEERS[row]),
    value: Float64Array.from(column),
  }));
  return (steering, inputs, time) => {
    const asked = askedAngle(steering, inputs.steer);
    return time.map(at => {
      const [steer, speed] = [heldAt(asked, at), interpolate(inputs.speed, at)];
      const nearest = clamp(Math.round((speed - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0])), 0, SPEEDS.length - 1);
      return (Math.sign(steer) * interpolate(curves[nearest], Math.abs(steer))) / SPEEDS[nearest];
    });
  };
}

/** The MAP controller's table of lateral acceleration, by steering angle and speed. */
export const mapTable: Target = {
  takes: ['name', ...CAUTION_OPTIONS],
  drivesTheCar: true,
  isModel: true,
  draft(car, options) {
    const name = `${stackName(car, options)}_pacejka_lookup_table.csv`;
    const model = new Model(car.vehicle);
    const proof = proofOf(car, {...options, vMax: SPEEDS.at(-1)});
    const envelope = envelopeOf(proof);
    // The best guess is the model that the cells come from, and its own limit ends them.
    const grip = (speed: number): number =>
      options.bestGuess && proof.margin === 1 ? Infinity : envelope.cornering.grip(speed);
    const columns = SPEEDS.map((speed, i) => {
      options.progress?.(i / SPEEDS.length, `Cornering at ${speed.toFixed(1)} m/s`);
      return risingColumn(model, speed, proof.lock, grip(speed));
    });
    const cell = (value: number | undefined): string => (value === undefined ? 'nan' : floatText(value));
    const rows = [[0, ...SPEEDS], ...STEERS.map((steer, row) => [steer, ...columns.map(column => column[row])])];
    const table = rows.map(row => `${row.map(cell).join(',')}\n`).join('');
    const undriveable = SPEEDS.find((_, i) => columns[i].length === 1);
    const notes = [ROAD_WHEEL_NOTE];
    if (undriveable !== undefined) {
      notes.unshift(
        `At ${significant(undriveable)} m/s the car spins or cannot hold its speed. The table has no values for that speed, so the controller will not steer there. Drive more slowly.`,
      );
    }
    return {
      caveats: [gripCaveat(car, options, limitsOf(envelope).cornering)],
      notes,
      model: tableModel(columns),
      files: [{name, uses: [...corneringParameters(car.vehicle), 'drag_coeff'], render: () => table}],
    };
  },
};
