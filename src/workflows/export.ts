import fs from 'node:fs';
import path from 'node:path';
import {locateCar} from '../documents/open-car.js';
import {readTextFile} from '../documents/text-file.js';
import {isSimulatedCar} from '../domain/car.js';
import {EXPORT_TARGETS, type ExportTarget} from '../domain/export-target.js';
import {orRefusal, Refusal} from '../domain/refusal.js';
import {exportCar, type Exported, exportTargetNamed, optionsFor, TARGETS} from '../export/export-car.js';
import type {ExportOptions} from '../export/target.js';
import {nodeHost} from '../node/host.js';
import {inputRefusal, prepareFolder, requireFreeOutput, writeOutputFile, type Destination} from '../node/output.js';
import {realPath} from '../node/paths.js';
import type {HeldOutLog} from '../validate/score-run.js';
import type {HeldOutRequest} from './held-out-logs.js';

const MAX_BASE_BYTES = 256 * 1024;
const FILE_ENDING = /\.(ya?ml|txt|csv|py)$/i;

/** `out` is a folder, or the target's first file. */
export interface ExportRequest extends Omit<ExportOptions, 'base'>, Partial<Destination> {
  /** A target's name, or `all`. */
  target: string;
  /** A car directory or a registry name. */
  car: string;
  base?: string;
  heldOut?: HeldOutRequest;
}

export interface TargetResult extends Omit<Exported, 'files'> {
  target: ExportTarget;
  car: string;
  simulated: boolean;
  files: string[];
}

export interface ExportResult {
  written: TargetResult[];
  /** Of `all`: the targets that this car cannot give. */
  skipped: {target: ExportTarget; code: string; message: string; remedy: string}[];
}

/** Checks now that the files may be written, and returns their paths and the step that writes them. */
function prepared(
  target: ExportTarget,
  files: Map<string, string>,
  out: string,
  options: {force?: boolean; inputs: string[]},
): {paths: string[]; write(): Promise<void>} {
  const names = [...files.keys()];
  if (target === 'slipx') {
    if (options.inputs.some(input => realPath(input) === realPath(out))) throw inputRefusal(out);
    const write = prepareFolder({out, force: options.force}, 'car', options.inputs);
    return {paths: names.map(name => path.join(out, name)), write: () => write(files)};
  }
  // These go among the tool's other files, so a folder is written into and never replaced.
  const isFolder = fs.statSync(out, {throwIfNoEntry: false})?.isDirectory();
  const isFile = out.trim() === '' || (!TARGETS[target].isFolder && FILE_ENDING.test(out) && !isFolder);
  const paths = isFile ? [out] : names.map(name => path.join(out, name));
  for (const file of paths) requireFreeOutput(file, {...options, kind: 'file'});
  const write = async (): Promise<void> => {
    // The race stack's default.yaml is a link into its archive, which must stay as it is.
    for (const [i, file] of paths.entries())
      await writeOutputFile(file, files.get(names[i])!, {...options, replacesLink: names[i].includes('/')});
  };
  return {paths, write};
}

/** With `all`, each target gets a folder of its own. Nothing is written unless everything may be. */
export async function exportToFiles(request: ExportRequest): Promise<ExportResult> {
  const isAll = request.target.trim().toLowerCase() === 'all';
  const targets = isAll ? EXPORT_TARGETS : [exportTargetNamed(request.target)];
  const {car, directory} = locateCar(nodeHost, request.car);
  const base =
    request.base === undefined
      ? undefined
      : {path: request.base, text: readTextFile(nodeHost, request.base, MAX_BASE_BYTES)};
  const inputs = [directory, ...(base ? [base.path] : [])];

  let heldOut: HeldOutLog[] = [];
  if (targets.some(target => TARGETS[target].isModel)) {
    const {heldOutLogs} = await import('./held-out-logs.js');
    const logs = await heldOutLogs(car, directory, request.heldOut ?? {});
    inputs.push(...logs.paths);
    heldOut = (await logs.read(request.progress)).filter(log => !log.ballastMass);
  } else if (request.heldOut?.logs?.length) {
    throw new Refusal(
      'usage',
      `--held-out does not apply to ${targets[0]}.`,
      'Leave it out. It is only for targets that are a model of the car.',
    );
  }

  const result: ExportResult = {written: [], skipped: []};
  const writes: (() => Promise<void>)[] = [];
  for (const target of targets) {
    const options = isAll
      ? optionsFor(target, {...request, base: target === 'vesc' ? base : undefined})
      : {...request, base};
    const exported = orRefusal(() => exportCar(target, car, options, heldOut));
    if (exported instanceof Refusal) {
      result.skipped.push({target, code: exported.code, message: exported.problem, remedy: exported.remedy});
      continue;
    }
    const out = isAll
      ? path.join(request.out ?? 'exports', target)
      : (request.out ?? (target === 'slipx' ? 'slipx_car' : '.'));
    const {paths, write} = prepared(target, exported.files, out, {force: request.force, inputs});
    result.written.push({target, car: car.name, simulated: isSimulatedCar(car), ...exported, files: paths});
    writes.push(write);
  }
  if (writes.length === 0)
    throw new Refusal(result.skipped[0].code, result.skipped[0].message, result.skipped[0].remedy);
  for (const write of writes) await write();
  return result;
}
