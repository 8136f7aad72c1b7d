import {loadManoeuvre, type Manoeuvre, readManoeuvre, requireManoeuvreName} from '../documents/manoeuvre.js';
import {carDirectory, openCar} from '../documents/open-car.js';
import {GRAVITY} from '../domain/vehicle.js';
import {nodeHost} from '../node/host.js';
import {type Destination, prepareFile} from '../node/output.js';
import {spunAt} from '../simulate/drive.js';
import {parseFault} from '../simulate/faults.js';
import {FAULT_SIGNALS} from '../simulate/readings.js';
import {changed, type Rig, rigOf, scheduleFor} from '../simulate/rig.js';
import {durationOf} from '../simulate/schedule.js';
import {allowedText, checkSettings, type Settings} from '../simulate/settings.js';
import {simulate} from '../simulate/simulate.js';
import {logTable} from '../simulate/table.js';
import {stockTopics} from '../simulate/topics.js';
import {logEncoder} from './simulated-log.js';

export interface RigRequest {
  /** A car directory or a registry name. A stock car where absent. */
  car?: string;
  settings?: Settings;
}

export interface SimulateRequest extends RigRequest, Destination {
  /** A manoeuvre's name, or a YAML file of its form. */
  manoeuvre: string;
  seed?: number;
  /** Each as `SIGNAL:KIND[=VALUE]@FROM[..TO]`. */
  faults?: readonly string[];
  ballastMass?: number;
}

export interface SimulateResult {
  simulated: true;
  out: string;
  manoeuvre: string;
  seed: number;
  seconds: number;
  top_speed: number;
  peak_lateral_g: number;
  /** When the car spun, if it did. */
  spun_at: number | null;
  ballast_mass: number;
  /** The truth: the car's values and the sensors'. */
  settings: Settings;
}

const isFile = (manoeuvre: string): boolean => /\.ya?ml$|[/\\]/i.test(manoeuvre);

function rigFrom({car, settings = {}}: RigRequest): Rig {
  const changes = checkSettings(settings);
  return changed(rigOf(car === undefined ? undefined : openCar(nodeHost, car)), changes);
}

function manoeuvreFrom(given: string): Manoeuvre {
  return isFile(given) ? readManoeuvre(nodeHost, given) : loadManoeuvre(nodeHost, requireManoeuvreName(given));
}

export function listSettings(request: RigRequest): {name: string; value: number | string; allowed: string}[] {
  const {settings} = rigFrom(request);
  const part = (name: string): string => name.split('.')[0];
  return Object.entries(settings)
    .map(([name, value]) => ({name, value, allowed: allowedText(name)}))
    .sort((a, b) => part(a.name).localeCompare(part(b.name), 'en'));
}

/** Drives a simulated car through a manoeuvre and writes the log that its sensors record, as .mcap or .csv. */
export async function simulateLog(request: SimulateRequest): Promise<SimulateResult> {
  const {out, seed = 1, ballastMass = 0} = request;
  const encode = logEncoder(out, logTable, stockTopics);
  const manoeuvre = manoeuvreFrom(request.manoeuvre);
  const faults = (request.faults ?? []).map(text => parseFault(text, FAULT_SIGNALS));
  const rig = rigFrom(request);
  const inputs = [
    ...(request.car === undefined ? [] : [carDirectory(nodeHost, request.car)]),
    ...(isFile(request.manoeuvre) ? [request.manoeuvre] : []),
  ];
  const write = prepareFile(request, inputs);

  const simulation = simulate(rig, scheduleFor(manoeuvre, rig, ballastMass), {seed, faults, ballastMass});
  await write(await encode(simulation));

  const {motion, schedule, settings} = simulation;
  const peak = (values: Float64Array): number => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return {
    simulated: true,
    out,
    manoeuvre: manoeuvre.name,
    seed,
    seconds: durationOf(schedule),
    top_speed: peak(motion.vx),
    peak_lateral_g: peak(motion.ay) / GRAVITY,
    spun_at: spunAt(motion) ?? null,
    ballast_mass: ballastMass,
    settings,
  };
}
