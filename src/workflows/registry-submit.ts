import path from 'node:path';
import {entryPath, locateCar} from '../documents/open-car.js';
import {safeName} from '../documents/safe-name.js';
import type {Car} from '../domain/car.js';
import {Refusal} from '../domain/refusal.js';
import {isInside} from '../host/paths.js';
import {nodeHost} from '../node/host.js';
import {prepareFolder, type Destination} from '../node/output.js';
import {realPath} from '../node/paths.js';
import {barProblems, type GateProblem, isSimulated, problem} from '../registry/bar.js';
import {entryFiles} from '../registry/entry-files.js';
import {type CandidateSet, ENTRY_README, entryName, readScores} from '../registry/entry.js';
import {renderStillPage} from '../report/chart/still.js';
import {validationPage} from '../report/validation-report.js';

/** `out` is the registry's folder. The entry goes under `cars/` in it. */
export interface SubmitOptions extends Destination {
  /** The contributor, where it is not given. */
  team?: string;
  /** These replace the car's own. */
  contributor?: string;
  vehicle?: string;
  name?: string;
  compound?: string;
  surface?: string;
  logsUrl?: string;
  outsideClass?: boolean;
  reference?: boolean;
}

export interface Submission extends CandidateSet {
  name: string;
  directory: string;
  /** The file that holds the text of the pull request. */
  pullRequest: string;
}

function candidateFrom(loaded: Car, directory: string, options: SubmitOptions): CandidateSet {
  const renamed = (key: 'name' | 'compound' | 'surface'): string =>
    options[key] ? safeName(options[key]) : loaded[key];
  const contributor = options.contributor?.trim() || loaded.provenance.contributor;
  const car = {
    ...loaded,
    name: renamed('name'),
    compound: renamed('compound'),
    surface: renamed('surface'),
    provenance: {...loaded.provenance, contributor, vehicle: options.vehicle ?? loaded.provenance.vehicle},
  };
  const stored = options.reference ? undefined : readScores(directory);
  const scores = stored && {...stored, car: {...stored.car, name: car.name}};
  const kind = options.reference ? 'reference' : isSimulated({car, scores}) ? 'simulated' : 'real';
  const team = options.team?.trim() || contributor || '';
  return {car, scores, claims: {kind, team, outside_class: options.outsideClass ?? false, logs_url: options.logsUrl}};
}

function requireBar(shown: string, problems: readonly GateProblem[]): void {
  if (problems.length === 0) return;
  const list = problems.map(({code, message, fix}) => `- [${code}] ${message} ${fix}`).join('\n');
  throw new Refusal(
    'below-the-bar',
    `${shown} does not meet the registry's requirements:\n${list}`,
    'Correct these and submit again. docs/registry.md has the steps.',
  );
}

/** Writes a car as a registry entry, with a report that holds none of its logs' samples. */
export async function submitCar(carName: string, options: SubmitOptions): Promise<Submission> {
  const {car: loaded, directory: source} = locateCar(nodeHost, carName);
  const candidate = candidateFrom(loaded, source, options);
  const {car, scores, claims} = candidate;
  const needsTeam = claims.kind === 'reference' && claims.team === '';
  requireBar(carName, [
    ...barProblems(candidate),
    ...(needsTeam ? [problem('no-team', 'The entry has no team.', 'Add --team NAME.')] : []),
  ]);

  const name = entryName(candidate);
  const directory = entryPath(nodeHost, options.out, name);
  if (isInside(path, realPath(source), realPath(directory)))
    throw new Refusal(
      'output-is-input',
      `${carName} is already that registry entry.`,
      'Submit the directory that the fit wrote.',
    );
  const write = prepareFolder({out: directory, force: options.force}, 'registry entry');
  const report = scores && (await renderStillPage(validationPage({car, validation: {scores}})));
  await write(entryFiles(candidate, report));
  return {...candidate, name, directory, pullRequest: path.join(directory, ENTRY_README)};
}
