import {type Car, isSimulatedCar} from '../domain/car.js';
import {EXPORT_TARGETS, type ExportTarget} from '../domain/export-target.js';
import {Refusal} from '../domain/refusal.js';
import {comment, COMMENT_OPENING, SIMULATED_NOTE} from './comment.js';
import {f1tenthGym} from './f1tenth-gym.js';
import {f1tenthSimulator} from './f1tenth-simulator.js';
import {forzaEth} from './forzaeth.js';
import {mapTable} from './map-table.js';
import {type ProvisionalValue, provisionalValues} from './provisional.js';
import type {ExportOptions, Target} from './target.js';
import {tum} from './tum.js';
import {vesc} from './vesc.js';

const TARGETS: Record<ExportTarget, Target> = {
  f1tenth_gym: f1tenthGym,
  f1tenth_simulator: f1tenthSimulator,
  forzaeth: forzaEth,
  map: mapTable,
  vesc,
  tum,
};
const FLAGS = {name: '--name', vMax: '--v-max', speed: '--speed', base: '--base', driven: '--driven-…'} as const;

export interface Exported {
  /** Contents by file name. */
  files: Map<string, string>;
  values?: Record<string, unknown>;
  provisional: ProvisionalValue[];
  notes: string[];
}

/** Letter case does not matter, and a hyphen is as good as an underscore. */
export function exportTargetNamed(word: string): ExportTarget {
  const found = EXPORT_TARGETS.find(target => target === word.trim().toLowerCase().replaceAll('-', '_'));
  if (found) return found;
  throw new Refusal('unknown-target', `There is no target ${word}.`, `Choose one of ${EXPORT_TARGETS.join(', ')}.`);
}

function requireUsableOptions(target: ExportTarget, options: ExportOptions): void {
  for (const option of Object.keys(FLAGS) as (keyof typeof FLAGS)[]) {
    if (options[option] === undefined || TARGETS[target].takes.includes(option)) continue;
    const takers = EXPORT_TARGETS.filter(other => TARGETS[other].takes.includes(option));
    throw new Refusal('usage', `${FLAGS[option]} means nothing to ${target}.`, `It is for ${takers.join(', ')}.`);
  }
}

export function exportFileNames(target: ExportTarget, car: Car, options: ExportOptions = {}): string[] {
  requireUsableOptions(target, options);
  return TARGETS[target].fileNames(car, options);
}

/** Another tool's files for a car, as text. */
export function exportCar(target: ExportTarget, car: Car, options: ExportOptions = {}): Exported {
  requireUsableOptions(target, options);
  const {files, notes, values} = TARGETS[target].draft(car, options);
  const heading = (uses: readonly string[]): string => {
    const provisional = provisionalValues(car, uses).map(({name}) => name);
    return comment([
      `${COMMENT_OPENING} from the car "${car.name}", which is labelled ${car.label}.`,
      ...(isSimulatedCar(car) ? [SIMULATED_NOTE] : []),
      provisional.length > 0
        ? `It rests on provisional values, which no data vouches for: ${provisional.join(', ')}.`
        : 'It rests on no provisional value.',
      ...notes,
    ]);
  };
  const uses = files.flatMap(file => file.uses);
  return {
    files: new Map(files.map(file => [file.name, file.render(heading(file.uses))])),
    values,
    provisional: provisionalValues(car, uses),
    notes,
  };
}
