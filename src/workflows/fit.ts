import path from 'node:path';
import {REPORT_FILE} from '../documents/car-documents.js';
import {withFiles} from '../host/host.js';
import {nodeHost} from '../node/host.js';
import {prepareFolder, type Destination} from '../node/output.js';
import {shortPath} from '../node/paths.js';
import {type Brief, briefOf, type FitInputs} from '../pipeline/brief.js';
import {fitBrief, type FitSettings, type FittedCar} from '../pipeline/fit.js';

/** `out` is the car directory to write. By default the session's `output`, or else `fitted_car`. */
export type FitOptions = FitSettings & Partial<Destination>;

export interface FitResult extends Omit<FittedCar, 'files'> {
  directory: string;
  report: string;
  timing: FittedCar['timing'] & {write: number};
}

const DEFAULT_OUT = 'fitted_car';

export async function fitToDirectory(brief: Brief, options: FitOptions): Promise<FitResult> {
  const directory = options.out ?? shortPath(brief.session.output ?? DEFAULT_OUT);
  const write = prepareFolder({out: directory, force: options.force}, 'car', brief.paths);
  const {files, ...fitted} = await fitBrief(nodeHost, brief, options);
  const started = performance.now();
  await write(files);
  const timing = {...fitted.timing, write: (performance.now() - started) / 1000};
  return {...fitted, directory, report: path.join(directory, REPORT_FILE), timing};
}

/** Fits logs, or a session of them, and writes the car directory with its report. */
export async function fit(request: FitInputs & FitOptions): Promise<FitResult> {
  return fitToDirectory(briefOf(nodeHost, request), request);
}

export interface FitCarRequest extends FitInputs, FitSettings {
  /** Logs, sessions and cars' files that are in memory, by the paths that the request uses for them. */
  files?: Iterable<readonly [string, Uint8Array | string]>;
}

/** As `fit`, but it returns the car directory's files and writes nothing. */
export async function fitCar(request: FitCarRequest): Promise<FittedCar> {
  const host = withFiles(nodeHost, request.files ?? []);
  return fitBrief(host, briefOf(host, request), request);
}
