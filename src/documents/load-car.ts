import type {Car, Provenance, SensorEntry} from '../domain/car.js';
import {weakestLabel} from '../domain/estimate.js';
import type {Identification} from '../domain/identification.js';
import {namesWhere, parameter, type ParameterName, PER_AXLE, type Values} from '../domain/parameters.js';
import {recordOf} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import {vehicleFromValues} from '../domain/vehicle-values.js';
import {type AxleName, AXLES, type Vehicle} from '../domain/vehicle.js';
import type {Host} from '../host/host.js';
import {fileInside} from '../host/paths.js';
import {staticAxleLoad} from '../model/chassis.js';
import {
  type CarDocument,
  type DynamicsDocument,
  IDENTIFICATION_FILE,
  storedIn,
  type Tree,
  type TyreDocument,
  tyreFileName,
  type TyreReference,
} from './car-documents.js';
import {withoutStaleClaims} from './edited-values.js';
import {readJsonDocument, readYamlDocument} from './read-document.js';
import {slipxFindings} from './slipx-rules.js';

/** Loads this close are one load, written with fewer digits. */
const SAME_LOAD_WITHIN = 1e-10;

function readCarFile<T>(host: Host, directory: string, name: string, kind: string): T {
  return readYamlDocument<T>(host, fileInside(host, directory, name), kind);
}

function valuesIn(document: object, kind: 'dynamics' | 'limits' | 'tyre'): Values {
  const valueAt = (keys: string[]): unknown =>
    keys.reduce<unknown>((tree, key) => (tree as Tree | undefined)?.[key], document);
  return Object.fromEntries(storedIn(kind).map(({name, keys}) => [name, valueAt(keys) ?? NaN])) as Values;
}

function readTyre(host: Host, directory: string, folder: string, reference: TyreReference): TyreDocument {
  const name = host.path.join(folder, tyreFileName(reference));
  const tyre = readCarFile<TyreDocument>(host, directory, name, 'tyre');
  if (tyre.compound === reference.compound && tyre.surface === reference.surface) return tyre;
  const problem = `${host.path.join(directory, name)} says that it holds ${tyre.compound} on ${tyre.surface}.`;
  throw new Refusal('invalid-document', problem, 'Make its compound and surface agree with its name.');
}

/** One tyre at the load that it carries on this car. With no nominal load or no k_mu it is taken as stated. */
function restated(tyre: TyreDocument, load: number): Values {
  const stated = valuesIn(tyre, 'tyre');
  const ratio = load / (tyre.nominal_load ?? load);
  if (Number.isNaN(stated.k_mu) || Math.abs(ratio - 1) < SAME_LOAD_WITHIN) return stated;
  const [friction, stiffness] = [ratio ** -stated.k_mu, ratio ** (1 - stated.k_mu)];
  const scaled = (name: ParameterName): number =>
    stated[name] * (parameter(name).floor === 'grip' ? friction : stiffness);
  const loadDependent = namesWhere(({name, floor}) => floor && name in stated);
  return {...stated, ...recordOf(loadDependent, scaled)};
}

function assemble(chassis: Values, dynamics: DynamicsDocument, tyres: TyreDocument[]): Vehicle {
  const unshod = vehicleFromValues(chassis, dynamics.drivetrain);
  const [front, rear] = AXLES.map((axle, i) => restated(tyres[i], staticAxleLoad(unshod, axle) / 2));
  const values = {
    ...chassis,
    ...front,
    ...Object.fromEntries(PER_AXLE.map(name => [`${name}_rear`, rear[name]])),
    c_alpha_f: 2 * front.c_alpha_f,
    c_alpha_r: 2 * rear.c_alpha_r,
    c_kappa: (front.c_kappa + rear.c_kappa) / 2,
    lsd_preload: chassis.lsd_preload || 0,
  };
  const vehicle = vehicleFromValues(values, dynamics.drivetrain);
  return {...vehicle, v_eps: dynamics.numerics?.v_eps ?? vehicle.v_eps};
}

/** Before version 0.5.0 the jitter was a standard deviation, and it is now the half-width of a uniform spread. */
function readSensors(host: Host, directory: string, name: string): SensorEntry[] {
  type Written = SensorEntry & {latency?: {jitter_stddev?: number}};
  return readCarFile<{sensors: Written[]}>(host, directory, name, 'sensors').sensors.map(sensor => {
    const {jitter_stddev: stddev, ...latency} = sensor.latency ?? {};
    return stddev === undefined ? sensor : {...sensor, latency: {jitter: Math.sqrt(3) * stddev, ...latency}};
  });
}

function readIdentification(host: Host, directory: string): Identification | undefined {
  const file = fileInside(host, directory, IDENTIFICATION_FILE);
  if (!host.kindOf(file)) return undefined;
  const identification = readJsonDocument<Identification>(host, file, 'identification');
  const {names, matrix} = identification.covariance;
  if ([matrix, ...matrix].every(list => list.length === names.length)) return identification;
  const problem = `${file} has a covariance matrix that is not ${names.length} by ${names.length}.`;
  throw new Refusal('invalid-document', problem, 'Restore the file, or fit again.');
}

/** `rubber` for `rubber-front` and `rubber-rear`. */
function sharedName(tyres: Record<AxleName, TyreReference>, key: keyof TyreReference): string {
  const [front, rear] = AXLES.map(axle => tyres[axle][key].replace(new RegExp(`-${axle}$`), ''));
  return front === rear ? front : `${front}-${rear}`;
}

function requireCarDirectory(host: Host, directory: string): void {
  const kind = host.kindOf(directory);
  if (!kind) throw new Refusal('file-missing', `${directory} does not exist.`, 'Check the path.');
  if (host.kindOf(host.path.join(directory, 'car.yaml'))) return;
  const is = kind === 'folder' ? 'has no car.yaml' : 'is a file';
  throw new Refusal(
    'not-a-car',
    `${directory} ${is}, so it is not a car directory.`,
    'Name a folder that slipx-id fit wrote, or any SlipX car directory.',
  );
}

/** Reads any SlipX car directory, and nothing outside it. What SlipX's own rules object to is in `findings`. */
export function loadCar(host: Host, directory: string): Car {
  requireCarDirectory(host, directory);
  const index = readCarFile<CarDocument>(host, directory, 'car.yaml', 'car');
  const dynamics = readCarFile<DynamicsDocument>(host, directory, index.dynamics, 'dynamics');
  const limits = readCarFile<Tree>(host, directory, index.limits, 'limits');
  const provenance = readCarFile<Provenance & Tree>(host, directory, index.provenance, 'provenance');
  delete provenance.schema_version;
  const tyres = AXLES.map(axle => readTyre(host, directory, index.tyres_dir ?? 'tyres', dynamics.tyres[axle]));
  const chassis = {...valuesIn(dynamics, 'dynamics'), ...valuesIn(limits, 'limits')};
  const vehicle = assemble(chassis, dynamics, tyres);
  const body = {length: chassis.length, width: chassis.width, ixx: chassis.ixx, iyy: chassis.iyy};
  const identification = readIdentification(host, directory);
  const labels = [provenance.label, ...tyres.map(tyre => tyre.provenance.label), identification?.label ?? 'measured'];
  return withoutStaleClaims({
    name: index.name,
    label: weakestLabel(labels),
    compound: sharedName(dynamics.tyres, 'compound'),
    surface: sharedName(dynamics.tyres, 'surface'),
    vehicle,
    body,
    provenance,
    sensors: index.sensors === undefined ? undefined : readSensors(host, directory, index.sensors),
    identification,
    findings: slipxFindings(vehicle, body),
  });
}
