// Where the pose leaves both the gyro and the wheels at once, it is the pose that is lost. Two sensors do not fail together.
import {MOVING} from '../../domain/recording.js';
import {quantileOf} from '../../signal/rough-statistics.js';
import {merged, middleOf, padded} from '../../signal/spans.js';
import {poseMotion, spansWhere, wheelSpeedOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';
import type {Signals} from '../signals.js';
import {liveliestRate} from './gyro.js';

/** rad/s, m/s and a share of the reading, by which a sound pose may differ from each through noise, latency and slip. */
const SLACK = {turning: 0.25, speed: 0.3, share: 0.2};
/** Seconds: the least that counts, the least between two faults, and the margin round one. */
const SECONDS = {shortest: 0.5, apart: 2, margin: 0.7};

export function withoutOutvotedPose(signals: Signals, {cells}: CoarseMotion, diagnosis: Diagnosis): Signals {
  const {pose, wheels} = signals;
  if (!pose || !wheels || !signals.gyro) return signals;
  // In any unit and sign.
  const gyro = liveliestRate(signals, cells);
  const {yawRate, speed} = poseMotion(pose, cells);
  const rolling = wheelSpeedOnGrid(wheels, cells).map(Math.abs);
  const perRate = quantileOf(cells, 0.5, i => (Math.abs(yawRate[i]) > SLACK.turning ? gyro[i] / yawRate[i] : NaN));
  const perSpeed = quantileOf(cells, 0.5, i => (speed[i] > MOVING ? rolling[i] / speed[i] : NaN));
  const departs = (own: number, other: number, least: number): boolean =>
    Math.abs(own - other) > least + SLACK.share * Math.abs(other);
  const isLost = (i: number): boolean =>
    gyro[i] !== gyro[i - 1] &&
    rolling[i] > MOVING &&
    departs(yawRate[i], gyro[i] / perRate, SLACK.turning) &&
    departs(speed[i], rolling[i] / perSpeed, SLACK.speed);
  const spans = padded(merged(spansWhere(cells, isLost, SECONDS.shortest), SECONDS.apart), SECONDS.margin);
  if (spans.length === 0) return signals;
  const seen = `The pose in ${pose.source} disagrees with both the gyro and the wheel speed`;
  const jumps = [...(pose.jumps ?? []), ...spans.map(middleOf)].sort((a, b) => a - b);
  return {...signals, pose: diagnosis.drop({...pose, jumps}, 'sensor-disagrees', seen, spans)};
}
