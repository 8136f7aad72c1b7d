import path from 'node:path';
import {IDENTIFICATION_FILE} from '../documents/car-documents.js';
import {sessionOfManifest} from '../documents/manifest.js';
import {locateCar} from '../documents/open-car.js';
import {requireValid} from '../documents/schema-errors.js';
import type {Identification} from '../domain/identification.js';
import {Refusal} from '../domain/refusal.js';
import type {SessionLog} from '../domain/session.js';
import {nodeHost} from '../node/host.js';
import {LogFinder} from '../registry/log-finder.js';
import {type FitOptions, type FitResult, fitToDirectory} from './fit.js';

export interface RefitRequest extends Pick<FitOptions, 'out' | 'force' | 'jobs' | 'progress'> {
  /** A car directory or a registry name. */
  car: string;
  /** Folders that hold its logs, under whatever names. */
  folders: readonly string[];
}

/** Runs the fit that made a car again, from its manifest. */
export async function fitAgain({car: name, folders, ...options}: RefitRequest): Promise<FitResult> {
  const {car, directory} = locateCar(nodeHost, name);
  const manifest = car.identification?.manifest;
  if (!manifest)
    throw new Refusal(
      'no-manifest',
      `${name} has no manifest: \`slipx-id fit\` did not write it.`,
      'Fit its logs from a session file.',
    );
  const file = path.join(directory, IDENTIFICATION_FILE);
  const session = sessionOfManifest(nodeHost, manifest, file);

  const finder = new LogFinder(folders);
  const missing: string[] = [];
  const found: Record<'manoeuvres' | 'validation', SessionLog[]> = {manoeuvres: [], validation: []};
  for (const list of ['manoeuvres', 'validation'] as const) {
    for (const [i, log] of session[list].entries()) {
      const place = await finder.find({name: log.path, sha256: manifest.inputs[list][i]});
      if (place) found[list].push({...log, path: place});
      else missing.push(path.basename(log.path));
    }
  }
  if (missing.length > 0) {
    throw new Refusal(
      'file-missing',
      `No log in ${folders.join(', ')} has the checksum of ${missing.join(', ')}.`,
      'Name the folders that hold the original, unchanged logs.',
    );
  }

  const earlier =
    manifest.earlier && requireValid<Identification>(manifest.earlier, 'identification', `${file}: manifest.earlier`);
  const paths = [directory, ...[...found.manoeuvres, ...found.validation].map(log => log.path)];
  const {sample_stride, slipx_0_2, omit_samples, new_floor: isNewFloor} = manifest.options;
  return fitToDirectory(
    {session: {...session, ...found}, earlier, isNewFloor, earlierCar: car, date: car.provenance.date, paths},
    {...options, sampleStride: sample_stride, slipx020: slipx_0_2, omitSamples: omit_samples},
  );
}
