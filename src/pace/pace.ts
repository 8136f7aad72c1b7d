// How fast a car may go: on circles, and round a racing line.
import {type Car, isSimulatedCar} from '../domain/car.js';
import {accelerationText, type Label} from '../domain/estimate.js';
import {LIMIT_NAMES, type LimitName, type Reached} from '../domain/identification.js';
import type {ManoeuvreName} from '../domain/manoeuvre.js';
import {once} from '../domain/records.js';
import {requireValues} from '../model/tiers.js';
import {extremes} from '../signal/rough-statistics.js';
import {limitCaveats} from './caveats.js';
import {type Envelope, envelopeOf, isLockLimited, limitsOf, speedOn, turningRadius} from './envelope.js';
import {type RacingLine} from './line.js';
import {type Profile, requireRadius, requireTurnable, speedProfile} from './profile.js';
import {type Caution, type Proof, proofOf, PROVEN_STDDEVS, requireGrip, showsGrip} from './proof.js';
import {changesOf, proofWith} from './what-if.js';

export interface PaceOptions extends Caution {
  /** Metres, of the path of the centre of gravity. */
  radius?: number;
  /** What-if, each as NAME=VALUE. */
  set?: readonly string[];
}

/** A result, and what it is at the two ends of the error bars. A limit that is only reached is the same at both. */
interface Figure {
  value: number;
  /** Absent where no log shows the grip. */
  range?: [number, number];
  /** Without `set`. */
  as_fitted?: number;
}

export interface Circle extends Omit<Figure, 'value'> {
  radius: number;
  speed: number;
  limited_by: 'grip' | 'steering' | 'top speed';
  /** Where the top speed is the limit: what the grip alone would allow. No log goes so fast. */
  by_grip?: number;
}

export interface Unknown {
  limit: LimitName;
  /** Seconds a lap, if the limit turned out as the best guess has it. It is a guess itself. */
  could_gain: number;
  manoeuvre: ManoeuvreName;
  advice: string;
}

export interface Lap extends Omit<Figure, 'value'> {
  points: number;
  length: number;
  lap_time: number;
  slowest: number;
  fastest: number;
  /** The costliest first. */
  unknowns: Unknown[];
}

export interface Pace extends Partial<Circle> {
  car: string;
  label: Label;
  simulated: boolean;
  basis: 'proven' | 'best guess';
  margin: number;
  set: readonly string[];
  /** The gravest first. */
  caveats: string[];
  limits: Reached;
  turning_radius: number;
  circles: Circle[];
  line?: Lap;
}

const RADII = [1, 1.5, 2, 3, 4, 6, 8, 12];
/** Seconds a lap. */
const WORTH_A_RUN = 0.02;
const RUNS: Record<LimitName, Pick<Unknown, 'manoeuvre' | 'advice'>> = {
  cornering: {
    manoeuvre: 'circle-to-slip',
    advice: 'Drive circle-to-slip: hold the steering and speed up until the car slides.',
  },
  acceleration: {manoeuvre: 'launch', advice: 'Drive launch: full throttle from a stop on a straight.'},
  braking: {manoeuvre: 'launch', advice: 'Drive launch, and brake as hard as you would in a race.'},
  speed: {manoeuvre: 'launch', advice: 'Drive launch to a higher speed, on your longest straight.'},
};

interface Envelopes {
  used: Envelope;
  ends?: [Envelope, Envelope];
  asFitted?: Envelope;
  /** As `used`, at any speed that the model reaches. */
  anySpeed?: () => Envelope;
}

function figureOf({used, ends, asFitted}: Envelopes, measure: (envelope: Envelope) => number): Figure {
  return {value: measure(used), range: ends && extremes(ends.map(measure)), as_fitted: asFitted && measure(asFitted)};
}

function circleOf(envelopes: Envelopes, radius: number): Circle {
  const {value: speed, ...rest} = figureOf(envelopes, envelope => speedOn(envelope, 1 / radius));
  if (speed < envelopes.used.speed)
    return {radius, speed, ...rest, limited_by: isLockLimited(envelopes.used, speed) ? 'steering' : 'grip'};
  const byGrip = envelopes.anySpeed && speedOn(envelopes.anySpeed(), 1 / radius);
  return {radius, speed, ...rest, limited_by: 'top speed', by_grip: byGrip && byGrip > speed ? byGrip : undefined};
}

function circlesOf(envelopes: Envelopes, radii: readonly number[]): Circle[] {
  return radii.filter(radius => radius >= turningRadius(envelopes.used)).map(radius => circleOf(envelopes, radius));
}

/** The proven speed on each of the circles that the car can turn. */
export function cornerSpeeds(car: Car, radii: readonly number[]): Circle[] {
  requireGrip(car, {});
  return circlesOf({used: envelopeOf(proofOf(car))}, radii);
}

function lapOf(line: RacingLine, envelopes: Envelopes, guessed?: Envelope): {lap: Lap; profile: Profile} {
  const profile = speedProfile(line, envelopes.used);
  const seconds = (envelope: Envelope): number =>
    (envelope === envelopes.used ? profile : speedProfile(line, envelope)).seconds;
  const {value, ...rest} = figureOf(envelopes, seconds);
  const unknowns = LIMIT_NAMES.flatMap(limit => {
    const gain = guessed ? value - seconds({...envelopes.used, [limit]: guessed[limit]}) : 0;
    return gain > WORTH_A_RUN ? {limit, could_gain: gain, ...RUNS[limit]} : [];
  }).sort((a, b) => b.could_gain - a.could_gain);
  const [slowest, fastest] = extremes(profile.speed);
  const length = line.steps.reduce((sum, step) => sum + step, 0);
  return {lap: {points: line.steps.length, length, lap_time: value, ...rest, slowest, fastest, unknowns}, profile};
}

/** @param course A racing line, and what to call it. */
export function paceOf(
  car: Car,
  options: PaceOptions,
  course?: {line: RacingLine; name: string},
): {pace: Pace; profile?: Profile} {
  const {radius, set = [], margin = 1, bestGuess = false} = options;
  requireValues(car.vehicle, 'L2');
  const changes = set.length > 0 ? changesOf(car.vehicle, set) : undefined;
  requireGrip(car, options);
  const envelope = (one: Proof): Envelope => envelopeOf(changes ? proofWith(one, car.vehicle, changes) : one);
  const proof = proofOf(car, options);
  const used = envelope(proof);
  const proven = {...options, bestGuess: false};
  const envelopes: Envelopes = {
    used,
    ends: showsGrip(car)
      ? [bestGuess ? envelope(proofOf(car, proven)) : used, envelope(proofOf(car, proven, PROVEN_STDDEVS))]
      : undefined,
    asFitted: changes && envelopeOf(proof),
    anySpeed: course ? undefined : once(() => envelope({...proof, caps: {...proof.caps, speed: Infinity}})),
  };

  if (radius !== undefined) requireRadius(car.name, used, radius, 'The radius');
  if (course) requireTurnable(car.name, used, course.line, course.name);
  const driven =
    course &&
    lapOf(course.line, envelopes, bestGuess ? undefined : envelope(proofOf(car, {...options, bestGuess: true})));

  const fitted = limitsOf(envelopes.asFitted ?? used);
  const limits = limitsOf(used);
  const whatIf = `No log shows the car with ${set.join(', ')}: the model predicts that it corners at ${accelerationText(limits.cornering)}. The other limits below are for the car as it was fitted.`;
  const pace: Pace = {
    ...(radius !== undefined && circleOf(envelopes, radius)),
    car: car.name,
    label: changes || bestGuess ? 'provisional' : car.label,
    simulated: isSimulatedCar(car),
    basis: bestGuess ? 'best guess' : 'proven',
    margin,
    set,
    caveats: [...(changes ? [whatIf] : []), ...limitCaveats(car, options, fitted)],
    limits,
    turning_radius: turningRadius(used),
    circles: circlesOf(envelopes, RADII),
    line: driven?.lap,
  };
  return {pace, profile: driven?.profile};
}
