import type {Car} from '../domain/car.js';
import {significant} from '../domain/estimate.js';
import {Model} from '../model/model.js';
import type {State} from '../model/state.js';
import {settledCorner} from '../model/steady-state.js';
import {centripetal, commonLock, runsStraight} from './envelope.js';
import {corneringParameters} from './provisional.js';
import {ROAD_WHEEL_NOTE} from './single-track.js';
import {stackName} from './stack-name.js';
import type {ExportOptions, Target} from './target.js';
import {floatText} from './yaml-text.js';

const evenly = (from: number, step: number, length: number): number[] =>
  Array.from({length}, (_, i) => from + i * step);

const SPEEDS = evenly(0.5, 6.5 / 64, 65);
const STEERS = [...evenly(0, 0.1 / 30, 30), ...evenly(0.1, 0.3 / 29, 30)];
/** The last row is a sum that may come out a hair over a lock of the same angle. */
const ROUNDING = 1e-9;

/** The controller inverts a column, so it ends where it stops rising. */
function risingColumn(model: Model, speed: number, lock: number): number[] {
  const column = [0];
  if (!runsStraight(model, speed)) return column;
  let corner: State | undefined;
  for (const steer of STEERS.slice(1)) {
    corner = steer <= lock + ROUNDING ? settledCorner(model, speed, steer, corner) : undefined;
    if (!corner || centripetal(corner) <= column.at(-1)!) break;
    column.push(centripetal(corner));
  }
  return column;
}

const fileName = (car: Car, options: ExportOptions): string => `${stackName(car, options)}_pacejka_lookup_table.csv`;

/** The MAP controller's table of lateral acceleration, by steering angle and speed. */
export const mapTable: Target = {
  takes: ['name'],
  fileNames: (car, options) => [fileName(car, options)],
  draft(car, options) {
    const model = new Model(car.vehicle);
    const columns = SPEEDS.map((speed, i) => {
      options.progress?.(i / SPEEDS.length, `Cornering at ${speed.toFixed(1)} m/s`);
      return risingColumn(model, speed, commonLock(car));
    });
    const cell = (value: number | undefined): string => (value === undefined ? 'nan' : floatText(value));
    const rows = [[0, ...SPEEDS], ...STEERS.map((steer, row) => [steer, ...columns.map(column => column[row])])];
    const undriveable = SPEEDS.find((_, i) => columns[i].length === 1);
    const notes = [ROAD_WHEEL_NOTE];
    if (undriveable !== undefined) {
      notes.unshift(
        `At ${significant(undriveable)} m/s the car spins or cannot hold its speed, and the controller will not steer in a column without corners. Keep it slower.`,
      );
    }
    return {
      notes,
      files: [
        {
          name: fileName(car, options),
          uses: [...corneringParameters(car.vehicle), 'drag_coeff'],
          render: () => rows.map(row => `${row.map(cell).join(',')}\n`).join(''),
        },
      ],
    };
  },
};
