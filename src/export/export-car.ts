import {type Car, isSimulatedCar} from '../domain/car.js';
import type {Label} from '../domain/estimate.js';
import {EXPORT_TARGETS, type ExportTarget} from '../domain/export-target.js';
import {Refusal, unknownName} from '../domain/refusal.js';
import {requireGrip, showsGrip} from '../pace/proof.js';
import type {HeldOutLog} from '../validate/score-run.js';
import {comment, COMMENT_OPENING, SIMULATED_NOTE} from './comment.js';
import {f1tenthGym} from './f1tenth-gym.js';
import {f1tenthSimulator} from './f1tenth-simulator.js';
import {forzaEth} from './forzaeth.js';
import {mapTable} from './map-table.js';
import {type ProvisionalValue, provisionalValues} from './provisional.js';
import {python} from './python.js';
import {samples} from './samples.js';
import {type ExportScore, scoreExport, scoreNote} from './score.js';
import {slipx} from './slipx.js';
import type {Draft, ExportOptions, Target} from './target.js';
import {tum} from './tum.js';
import {vesc} from './vesc.js';

export const TARGETS: Record<ExportTarget, Target> = {
  f1tenth_gym: f1tenthGym,
  f1tenth_simulator: f1tenthSimulator,
  forzaeth: forzaEth,
  map: mapTable,
  vesc,
  tum,
  python,
  samples,
  slipx,
};
// prettier-ignore
const FLAGS = {
  name: '--name', surface: '--surface', vMax: '--v-max', speed: '--speed', base: '--base', driven: '--driven-…', margin: '--margin',
  bestGuess: '--best-guess', count: '--count', seed: '--seed',
} as const;
const OPTIONS = Object.keys(FLAGS) as (keyof typeof FLAGS)[];

export interface Exported extends Pick<Draft, 'values' | 'notes'> {
  label: Label;
  /** Contents by file name. */
  files: Map<string, string>;
  /** What the limits rest on, the gravest first. */
  caveats: string[];
  provisional: ProvisionalValue[];
  /** Of a target that is a model, for each held-out log. */
  scores?: ExportScore[];
}

/** Letter case does not matter, and a hyphen is as good as an underscore. */
export function exportTargetNamed(word: string): ExportTarget {
  const name = word.trim().toLowerCase().replaceAll('-', '_');
  const found = EXPORT_TARGETS.find(target => target === name || target === `f1tenth_${name}`);
  if (found) return found;
  throw unknownName('target', word, [...EXPORT_TARGETS, 'all']);
}

const foreignOptions = (target: ExportTarget): typeof OPTIONS =>
  OPTIONS.filter(option => !TARGETS[target].takes.includes(option));

/** Without those that mean nothing to the target. */
export function optionsFor(target: ExportTarget, options: ExportOptions): ExportOptions {
  return {...options, ...Object.fromEntries(foreignOptions(target).map(option => [option, undefined]))};
}

function requireUsableOptions(target: ExportTarget, options: ExportOptions): void {
  const option = foreignOptions(target).find(name => options[name] !== undefined);
  if (!option) return;
  const takers = EXPORT_TARGETS.filter(other => TARGETS[other].takes.includes(option));
  throw new Refusal('usage', `${FLAGS[option]} does not apply to ${target}.`, `It is for ${takers.join(', ')}.`);
}

/** Another tool's files for a car, as text. */
export function exportCar(
  target: ExportTarget,
  car: Car,
  options: ExportOptions = {},
  heldOut: readonly HeldOutLog[] = [],
): Exported {
  requireUsableOptions(target, options);
  const {draft, drivesTheCar, takes} = TARGETS[target];
  if (drivesTheCar) requireGrip(car, options);
  const bestGuess = takes.includes('bestGuess') && (options.bestGuess || !showsGrip(car));
  const {files, caveats = [], values, model, ...drafted} = draft(car, {...options, bestGuess});
  const scores = model && heldOut.map(log => scoreExport(car, model, log));
  const notes = [...(scores ? [scoreNote(scores)] : []), ...drafted.notes];
  const label = bestGuess ? 'provisional' : car.label;
  const heading = (uses: readonly string[]): string => {
    const provisional = provisionalValues(car, uses).map(({name}) => name);
    return comment([
      `${COMMENT_OPENING} from the car "${car.name}", ${label === car.label ? `which is labelled ${label}` : 'as a provisional best guess'}.`,
      ...caveats,
      ...(isSimulatedCar(car) ? [SIMULATED_NOTE] : []),
      provisional.length > 0
        ? `It depends on provisional values, which are not measured or identified: ${provisional.join(', ')}.`
        : 'It depends on no provisional values.',
      ...notes,
    ]);
  };
  const uses = files.flatMap(file => file.uses);
  return {
    label,
    files: new Map(files.map(file => [file.name, file.render(heading(file.uses))])),
    values,
    caveats,
    provisional: provisionalValues(car, uses),
    notes,
    scores,
  };
}
