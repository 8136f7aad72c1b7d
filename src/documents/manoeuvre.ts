import {type ManoeuvreName, manoeuvreNamed} from '../domain/manoeuvre.js';
import type {ParameterName} from '../domain/parameters.js';
import {Refusal} from '../domain/refusal.js';
import type {Host} from '../host/host.js';
import {manoeuvreRemedy} from './manoeuvre-remedy.js';
import {readYamlDocument} from './read-document.js';

/** A number is a step to that value. A sine or a chirp swings about the value that it starts from. */
export type Shape =
  number | {ramp: number} | {sine: number; hz: number} | {chirp: number; from_hz: number; to_hz: number};

/** What a step leaves out is held. */
export interface Step {
  seconds?: number;
  /** In place of `seconds`: the speed ramps at this share of the car's traction. */
  grip?: number;
  steer?: Shape;
  /** The only text is "coast": no command is sent. */
  speed?: Shape | string;
  /** m/s², open loop. */
  accel?: Shape;
}

/** From a standstill to a standstill. */
export interface RunDefinition {
  name: string;
  /** Driven once to each side. */
  mirror: boolean;
  repeat: number;
  steps: Step[];
}

export interface Manoeuvre {
  name: string;
  summary: string;
  how: string[];
  /** What it needs at full size on a stock car that has not been fitted, margins included. */
  space?: {length: number; width: number};
  determines: ParameterName[];
  /** A second log with this share of the car's mass added. */
  ballast?: {share: number; determines: ParameterName[]; how: string};
  /** With neither `circle` nor `straight`, set-points are in rad and m/s. */
  scale: {circle?: number; straight?: number; smallest?: number};
  runs: RunDefinition[];
}

type WrittenStep = Step & {repeat?: number; steps?: Step[]};
type Written = Partial<Omit<Manoeuvre, 'runs'>> & {
  runs: (Partial<Omit<RunDefinition, 'steps'>> & {steps: WrittenStep[]})[];
};

function faultOf({seconds, grip, steer, speed, accel}: Step): string | undefined {
  const kinds = (shape: object): number => ['ramp', 'sine', 'chirp'].filter(kind => kind in shape).length;
  if ([steer, speed, accel].some(shape => typeof shape === 'object' && kinds(shape) !== 1))
    return 'needs exactly one of ramp, sine and chirp between { and }';
  if ((seconds === undefined) === (grip === undefined)) return 'needs either seconds or grip';
  const rampsTo = typeof speed === 'object' && 'ramp' in speed ? speed.ramp : undefined;
  if (grip !== undefined && rampsTo === undefined) return 'has grip, which can only set the duration of a speed ramp';
  if (speed !== undefined && accel !== undefined) return 'has both speed and accel';
  if (typeof speed === 'string' && steer !== undefined) return 'steers while coasting, when no command is sent';
  if ((typeof speed === 'number' ? speed : (rampsTo ?? 0)) < 0) return 'reverses, and the model drives forwards only';
  return undefined;
}

function unrolled({repeat = 1, steps, ...step}: WrittenStep, place: string): Step[] {
  const mixed = steps && Object.keys(step).length > 0 ? 'has both set-points and its own steps' : undefined;
  const fault = mixed ?? (steps ?? [step]).map(faultOf).find(Boolean);
  if (fault) throw new Refusal('invalid-document', `${place} ${fault}.`, 'docs/simulation.md describes the steps.');
  return Array.from({length: repeat}, () => steps ?? [step]).flat();
}

/** A manoeuvre file: one of ours, or a user's own schedule. */
export function readManoeuvre(host: Host, file: string): Manoeuvre {
  const written = readYamlDocument<Written>(host, file, 'manoeuvre');
  const {summary = '', how = [], determines = [], scale = {}, space, ballast} = written;
  if (scale.circle && scale.straight)
    throw new Refusal('invalid-document', `${file}: scale has both circle and straight.`, 'Keep one of them.');
  const runs = written.runs.map((run, r) => ({
    name: run.name ?? `run-${r + 1}`,
    mirror: run.mirror ?? false,
    repeat: run.repeat ?? 1,
    steps: run.steps.flatMap((step, s) => unrolled(step, `${file}: runs[${r + 1}].steps[${s + 1}]`)),
  }));
  return {name: written.name ?? host.path.parse(file).name, summary, how, space, determines, ballast, scale, runs};
}

export function loadManoeuvre(host: Host, name: ManoeuvreName): Manoeuvre {
  return readManoeuvre(host, host.asset(`manoeuvres/${name}.yaml`));
}

export function requireManoeuvreName(word: string): ManoeuvreName {
  const name = manoeuvreNamed(word);
  if (name) return name;
  throw new Refusal('unknown-manoeuvre', `There is no manoeuvre called "${word}".`, manoeuvreRemedy(word));
}
