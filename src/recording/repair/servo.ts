// The servo's position is the command nearest the wheels. It is brought back to the drive command's unit.
import type {LoggedDriver} from '../../domain/recording.js';
import {heldAt, indexAtOrBefore} from '../../signal/series.js';
import {clamp} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import {extremes, rangeOf, relateEach} from '../../signal/rough-statistics.js';
import {dropoutLimit} from '../cells.js';
import {scaled, seriesOf, type Track} from '../signals.js';
import {clipped, type CommandLimits} from './clip.js';

interface ServoMap {
  gain: number;
  offset: number;
}

export interface SteeringCommand {
  steer: Track;
  limits?: CommandLimits;
  /** The command before the limits, where those are only estimated. */
  unclipped?: Track;
  driver: LoggedDriver;
}

/** The F1TENTH stack's vesc.yaml. */
const STOCK_MAP: ServoMap = {gain: -1.2135, offset: 0.5304};
/** In servo units, of which the whole travel is about 0.7. */
const SAME_POSITION = 0.001;
const SMALLEST_TRAVEL = 0.01;
/** Fewer samples in a row may differ through timing alone. */
const STRAY_RUN = 5;
/** In correlation with the car's turning. */
const CLEARLY_BETTER = 0.02;
const MOST_PAIRS = 500;
const ANCHORS = 7;

/** A servo position, with the commands around its time: either topic may be the later one. */
interface Pair {
  position: number;
  commands: number[];
}

function pairsOf(servo: Track, steer: Track): Pair[] {
  const [values] = steer.columns;
  const last = values.length - 1;
  return Array.from(servo.time, (time, i) => {
    const row = indexAtOrBefore(steer.time, time);
    const commands = [values[Math.max(row, 0)], values[Math.max(row - 1, 0)], values[Math.min(row + 1, last)]];
    return {position: servo.columns[0][i], commands};
  });
}

/** The line on which most pairs lie, given that the servo stops at the ends of the travel seen. */
function fitMap(all: Pair[], [low, high]: [number, number]): {map: ServoMap; strays: number} {
  const stride = Math.ceil(all.length / MOST_PAIRS);
  const pairs = all.filter((_, i) => i % stride === 0);
  const explaining = ({gain, offset}: ServoMap, {position, commands}: Pair): number | undefined =>
    commands.find(command => Math.abs(clamp(gain * command + offset, low, high) - position) < SAME_POSITION);
  const levels = [...new Map(pairs.map(pair => [pair.position, pair])).values()].sort(
    (a, b) => a.position - b.position,
  );
  const anchors = Array.from(
    {length: ANCHORS},
    (_, k) => levels[Math.round((k * (levels.length - 1)) / (ANCHORS - 1))],
  );
  const lines = anchors.flatMap((a, k) =>
    anchors.slice(k + 1).map(b => {
      const gain = (b.position - a.position) / (b.commands[0] - a.commands[0]);
      return {gain, offset: a.position - gain * a.commands[0]};
    }),
  );
  const usable = lines.filter(({gain}) => Number.isFinite(gain) && gain !== 0);
  let best = {map: STOCK_MAP, share: 0};
  for (const map of [STOCK_MAP, ...usable.sort((a, b) => Math.abs(a.gain) - Math.abs(b.gain))]) {
    const share = pairs.filter(pair => explaining(map, pair) !== undefined).length / pairs.length;
    if (share > best.share) best = {map, share};
    if (share === 1) break;
  }
  const free = pairs.filter(({position}) => position > low && position < high);
  const line = relateEach(free, pair => [explaining(best.map, pair) ?? NaN, pair.position]);
  const refined = {gain: line.slope, offset: line.meanY - line.slope * line.meanX};
  const map = line.spreadX * Math.abs(best.map.gain) > SMALLEST_TRAVEL ? refined : best.map;
  // Counted over all of the log, in which a joystick may take over only once.
  let [run, strays] = [0, 0];
  for (const pair of all) {
    run = explaining(map, pair) === undefined ? run + 1 : 0;
    if (run >= STRAY_RUN) strays += run === STRAY_RUN ? run : 1;
  }
  return {map, strays};
}

function asCommand(servo: Track, {gain, offset}: ServoMap): Track {
  return scaled(servo, 1 / gain, -offset / gain);
}

function driverOf({gain, offset}: ServoMap, assumed: boolean): LoggedDriver {
  return {steering_angle_to_servo_gain: gain, steering_angle_to_servo_offset: offset, servo_map_assumed: assumed};
}

export function fromServoAlone(servo: Track, why: string, diagnosis: Diagnosis): SteeringCommand {
  const message = `${why}, so the steering was calculated from ${servo.source} with the stock servo settings (gain ${STOCK_MAP.gain} per rad, offset ${STOCK_MAP.offset}). steer_gain and steer_offset are relative to those settings.`;
  diagnosis.warn('steering-source', message);
  return {steer: asCommand(servo, STOCK_MAP), driver: driverOf(STOCK_MAP, true)};
}

/** Where the commands ask for more than the servo ever gives. */
function limitsOf(pairs: Pair[], {gain, offset}: ServoMap, travel: [number, number]): CommandLimits | undefined {
  const [min, max] = extremes(travel.map(position => (position - offset) / gain));
  const margin = (3 * SAME_POSITION) / Math.abs(gain);
  const atEnd = pairs.filter(({position}) => travel.includes(position));
  const passes = (beyond: (command: number) => boolean): boolean =>
    atEnd.filter(({commands}) => commands.every(beyond)).length >= 2;
  const limits = {...(passes(c => c < min - margin) && {min}), ...(passes(c => c > max + margin) && {max})};
  return Object.keys(limits).length > 0 ? limits : undefined;
}

/** Whether the servo moves at times when the command is silent. */
function fillsSilences(servo: Track, steer: Track): boolean {
  const limit = dropoutLimit(steer.time);
  const positions = seriesOf(servo);
  return servo.time.some(time => {
    const row = indexAtOrBefore(steer.time, time);
    const since = row < 0 ? servo.time[0] : steer.time[row];
    return (
      time - since > limit && Math.abs(heldAt(positions, time) - heldAt(positions, since + limit / 2)) > SAME_POSITION
    );
  });
}

/** The command's own stamps are the more exact, so it serves wherever the servo only echoes it. */
export function throughServo(
  steer: Track,
  servo: Track,
  followsCar: (command: Track) => number,
  diagnosis: Diagnosis,
): SteeringCommand {
  const travel = extremes(servo.columns[0]);
  const commandRange = rangeOf(steer.columns[0]);
  if (travel[1] - travel[0] < SMALLEST_TRAVEL) {
    if (commandRange > 5 * SMALLEST_TRAVEL) {
      diagnosis.reject('sensor-stuck', `${servo.source} never moves although ${steer.source} steers`);
    }
    return {steer, driver: {}};
  }
  if (commandRange <= SMALLEST_TRAVEL) return fromServoAlone(servo, `${steer.source} never steers`, diagnosis);
  const pairs = pairsOf(servo, steer);
  const {map, strays} = fitMap(pairs, travel);
  const servoIsSound = (): boolean => followsCar(steer) <= followsCar(asCommand(servo, map)) + CLEARLY_BETTER;
  if (strays > 0.75 * pairs.length && servoIsSound())
    return fromServoAlone(servo, `The servo does not follow ${steer.source}`, diagnosis);
  const limits = limitsOf(pairs, map, travel);
  const driver = driverOf(map, false);
  if (limits) {
    const ends = Object.values(limits).map(limit => limit.toFixed(3));
    const message = `The servo stops at a command of ${ends.join(' and ')}, but ${steer.source} asks for more. The command was limited to match the servo.`;
    diagnosis.inform('steering-clipped', message);
  }
  const differs = strays > 0 || fillsSilences(servo, steer);
  if (differs && servoIsSound()) {
    const message = `The servo does not always follow ${steer.source}. A joystick may have taken control, or a node may smooth the command. ${servo.source} was used.`;
    diagnosis.warn('steering-source', message);
    return {steer: asCommand(servo, map), limits, driver};
  }
  if (differs) {
    const message = `${servo.source} disagrees with ${steer.source}, and the car follows ${steer.source}. The servo signal was not used.`;
    diagnosis.warn('sensor-stuck', message);
    return {steer, driver: {}};
  }
  return {steer: clipped(steer, limits ?? {}), limits, driver};
}
