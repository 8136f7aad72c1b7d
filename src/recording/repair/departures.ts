// A sensor that agrees with the pose for part of a log and not for the rest, as when a fault sets in on the way.
import {MOVING} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {
  knownMean,
  relate,
  relateEach,
  roughMedian,
  roughQuantiles,
  tabulate,
  type Relation,
} from '../../signal/rough-statistics.js';
import {merged, padded} from '../../signal/spans.js';
import {rms} from '../../signal/statistics.js';
import {CELL} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';
import {mapTracks, type Signals} from '../signals.js';

const BLOCK_SECONDS = 2;
const BLOCK_CELLS = Math.round(BLOCK_SECONDS / CELL);
const FEWEST_BLOCKS = 2;
/** rad/s, a share of the yaw rate, and seconds of latency, by which a sound gyro may differ from the pose. */
const GYRO_SLACK = {rate: 0.04, share: 0.04, latency: 0.2};
/** m/s², and a share of the load: a slope, lean and sideslip all add to what the motion implies. */
const ACCEL_SLACK = {level: 0.8, share: 0.25};
const WHEEL_SLACK = 0.12;
/** m/s². Beyond these the wheels slip, and need not match the ground. */
const GRIPPING = {cornering: 4.5, acceleration: 1};

interface Block extends Span {
  /** Means over the block. */
  truth: number;
  reading: number;
  /** Of the truth, from the block's start to its end. */
  change: number;
  start: number;
}

function blocksOf(truth: Float64Array, reading: Float64Array): Block[] {
  const blocks: Block[] = [];
  for (let start = 0; start + BLOCK_CELLS <= truth.length; start += BLOCK_CELLS) {
    const part = truth.subarray(start, start + BLOCK_CELLS);
    const {count, meanX, meanY} = relate(part, reading.subarray(start, start + BLOCK_CELLS));
    if (count < BLOCK_CELLS) continue;
    const change = Math.abs(part[BLOCK_CELLS - 1] - part[0]);
    blocks.push({from: start * CELL, to: start * CELL + BLOCK_SECONDS, truth: meanX, reading: meanY, change, start});
  }
  return blocks;
}

/**
 * Where a gyro, in rad/s and less its first parked reading, leaves the pose. Undefined if it never does, or if one
 * scale and bias explain the whole log.
 */
export function gyroDeparture(
  pose: Float64Array,
  gyro: Float64Array,
): {code: 'gyro-bias' | 'gyro-scale'; size: number; spans: Span[]} | undefined {
  const blocks = blocksOf(pose, gyro);
  const miss = ({truth, reading}: Block): number => reading - truth;
  const departs = (block: Block): boolean =>
    Math.abs(miss(block)) >
    GYRO_SLACK.rate + GYRO_SLACK.share * Math.abs(block.truth) + (GYRO_SLACK.latency * block.change) / BLOCK_SECONDS;
  const [bad, sound] = [blocks.filter(departs), blocks.filter(block => !departs(block))];
  if (bad.length < FEWEST_BLOCKS || sound.length < FEWEST_BLOCKS) return undefined;
  const against = (some: Block[]): Relation => relateEach(some, block => [block.truth, miss(block)]);
  const {slope, meanX, meanY} = against(blocks);
  const leftByOneLine = rms(blocks.map(block => miss(block) - meanY - (slope || 0) * (block.truth - meanX)));
  const usualMiss = roughMedian(sound.map(block => Math.abs(miss(block))));
  if (leftByOneLine < GYRO_SLACK.rate / 2 || leftByOneLine < 1.5 * usualMiss) return undefined;
  const fault = against(bad);
  return {
    code: Math.abs(fault.agreement) > Math.abs(fault.meanY) / fault.rmsY ? 'gyro-scale' : 'gyro-bias',
    size: fault.rmsY,
    spans: padded(merged(bad, 2 * BLOCK_SECONDS), BLOCK_SECONDS),
  };
}

/** Where an acceleration, in m/s², leaves what the speed and turning imply. `cornering` is the implied sideways one. */
export function accelerationDepartures(implied: Float64Array, measured: Float64Array, cornering: Float64Array): Span[] {
  const bad = blocksOf(implied, measured).filter(({truth, reading, change, start}) => {
    const load = Math.max(Math.abs(truth), knownMean(cornering.subarray(start, start + BLOCK_CELLS).map(Math.abs)));
    const slack = ACCEL_SLACK.level + ACCEL_SLACK.share * load + (GYRO_SLACK.latency * change) / BLOCK_SECONDS;
    return Math.abs(reading - truth) > slack;
  });
  return bad.length > FEWEST_BLOCKS ? padded(merged(bad, 4 * BLOCK_SECONDS), BLOCK_SECONDS) : [];
}

/** The scale that a wheel speed starts with is taken as its own. */
export function withoutScaleChanges(signals: Signals, motion: CoarseMotion, diagnosis: Diagnosis): Signals {
  const {wheels} = signals;
  if (!wheels || wheels.kind === 'encoders') return signals;
  const gripping = blocksOf(motion.groundSpeed, motion.wheelSpeed).filter(({truth, change, start}) => {
    const turning = knownMean(motion.poseYawRate.subarray(start, start + BLOCK_CELLS).map(Math.abs));
    const scales = tabulate(BLOCK_CELLS, i => Math.abs(motion.wheelSpeed[start + i] / motion.groundSpeed[start + i]));
    const [low, high] = roughQuantiles(scales, 0.1, 0.9);
    const isGentle = truth * turning < GRIPPING.cornering && change < GRIPPING.acceleration * BLOCK_SECONDS;
    // A wrong scale holds steady, and a wheel that spins on a slippery floor does not.
    return truth > 2 * MOVING && isGentle && high - low < WHEEL_SLACK * high;
  });
  const ratios = gripping.map(({truth, reading}) => Math.abs(reading) / truth);
  const first = roughMedian(ratios.slice(0, 2 * FEWEST_BLOCKS + 1));
  const bad = gripping.flatMap((_, i) => (Math.abs(ratios[i] / first - 1) > WHEEL_SLACK ? [i] : []));
  if (bad.length <= FEWEST_BLOCKS) return signals;
  // The fault may reach from the last block that is known to be sound to the next.
  const spans = merged(
    bad.map(i => ({from: gripping[i - 1]?.from ?? 0, to: gripping[i + 1]?.to ?? motion.cells * CELL})),
  );
  const factor = roughMedian(bad.map(i => ratios[i] / first));
  const seen = `Compared with the pose, the wheel speed in ${wheels.tracks[0].source} changes by a factor of ${factor.toFixed(2)}`;
  return {...signals, wheels: mapTracks(wheels, track => diagnosis.drop(track, 'sensor-disagrees', seen, spans))};
}
