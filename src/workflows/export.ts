import fs from 'node:fs';
import path from 'node:path';
import {loadCar} from '../documents/load-car.js';
import {carDirectory} from '../documents/open-car.js';
import {readTextFile} from '../documents/text-file.js';
import {isSimulatedCar} from '../domain/car.js';
import type {Label} from '../domain/estimate.js';
import type {ExportTarget} from '../domain/export-target.js';
import {exportCar, exportFileNames, exportTargetNamed} from '../export/export-car.js';
import type {ProvisionalValue} from '../export/provisional.js';
import type {ExportOptions} from '../export/target.js';
import {nodeHost} from '../node/host.js';
import {requireFreeOutput, writeOutputFile} from '../node/output.js';

const MAX_BASE_BYTES = 256 * 1024;
const FILE_ENDING = /\.(ya?ml|txt|csv)$/i;

export interface ExportRequest extends Omit<ExportOptions, 'base'> {
  target: string;
  /** A car directory or a registry name. */
  car: string;
  /** A folder, or the file itself where the target has one. */
  out: string;
  force?: boolean;
  base?: string;
}

export interface ExportResult {
  target: ExportTarget;
  car: string;
  label: Label;
  simulated: boolean;
  files: string[];
  values?: Record<string, unknown>;
  provisional: ProvisionalValue[];
  notes: string[];
}

/** The files go among the tool's others, so a folder is written into and never replaced. */
function outputPaths(out: string, names: readonly string[]): string[] {
  const isFolder = fs.statSync(out, {throwIfNoEntry: false})?.isDirectory();
  const isFile = out.trim() === '' || (names.length === 1 && FILE_ENDING.test(out) && !isFolder);
  return names.map(name => (isFile ? out : path.join(out, name)));
}

export async function exportToFiles(request: ExportRequest): Promise<ExportResult> {
  const target = exportTargetNamed(request.target);
  const directory = carDirectory(nodeHost, request.car);
  const car = loadCar(nodeHost, directory);
  const base =
    request.base === undefined
      ? undefined
      : {path: request.base, text: readTextFile(nodeHost, request.base, MAX_BASE_BYTES)};
  const options = {...request, base};
  const names = exportFileNames(target, car, options);
  const paths = outputPaths(request.out, names);
  const writing = {force: request.force, inputs: [directory, ...(base ? [base.path] : [])], kind: 'file' as const};
  for (const file of paths) requireFreeOutput(file, writing);

  const {files, ...about} = exportCar(target, car, options);
  for (const [i, name] of names.entries()) await writeOutputFile(paths[i], files.get(name)!, writing);
  const simulated = isSimulatedCar(car);
  return {target, car: car.name, label: car.label, simulated, files: paths, ...about};
}
