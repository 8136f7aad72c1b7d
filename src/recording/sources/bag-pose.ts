// Chooses the pose by what each candidate holds, beside the wheels, the gyro, the steering and the other candidates.
import {type Mount, MOVING} from '../../domain/recording.js';
import {relate, typicalInterval} from '../../signal/rough-statistics.js';
import {CELL, type PoseMotion, poseMotion, wheelSpeedOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {type Pose, seriesOf, type Signals} from '../signals.js';
import type {Bag} from './bag.js';
import {CLEARLY_WORSE, nearBest, theBest} from './choose-topic.js';
import {isDeadReckoned, isNoisyDeadReckoning} from './dead-reckoning.js';
import {mirroredPose, MOTION_CAPTURE, type PoseCandidate} from './pose-candidates.js';
import {hidesSideslip, isBlended, scatterOf, sideslipOf} from './pose-quality.js';
import {response, steeredBy, turns, type Witnesses} from './witnesses.js';

/** Seconds between poses. A slower one serves only where nothing else can, and past the second not even then. */
const SLOW = {beside: 0.26, alone: 0.55};
/** Metres of noise on one position. A noisier pose passes for wheel spin and sideslip. */
const NOISIEST = 0.035;
/** Correlations at which two signals show the same motion, and at which they do not. */
const AGREES = 0.8;
const DISAGREES = 0.5;
/** A candidate with this many times a rival's error loses. */
const CLEARLY_NOISIER = 1.6;
/** Metres of sideways error, under which the scans could add little. */
const PRECISE = 0.0025;
/** Two candidates whose turning and speed both agree this well follow the same car. */
const SAME_MOTION = 0.95;

/** Cells: every 0.2 s, up to 3 s either way. */
const SHIFTS = Array.from({length: 31}, (_, k) => 4 * (k - 15));
/** rad/s. A pose that turns faster has jumped. */
const FASTEST_TURN = 6;

export interface Objection {
  code: 'dead-reckoned-odometry' | 'pose-unusable';
  message: string;
}

export const deadReckoning = ({source}: Pose): Objection => ({
  code: 'dead-reckoned-odometry',
  message: `${source} is dead reckoning: it shows no sideslip, and only repeats the commands. It was not used as a pose.`,
});

/** What shows before the steering is known. */
export function isPlainDeadReckoning({logged, inOdomFrame}: PoseCandidate, wheels?: Signals['wheels']): boolean {
  return logged.sensor !== 'scan' && !logged.positionOnly && isDeadReckoned(logged, inOdomFrame, wheels);
}

export class PoseJudge {
  private readonly steered?: Float64Array;
  private readonly objections = new Map<PoseCandidate, Objection | undefined>();

  constructor(
    private readonly bag: Bag,
    private readonly signals: Signals,
    private readonly witnesses: Witnesses,
  ) {
    this.steered = signals.steer && steeredBy(signals.steer, witnesses);
  }

  objectionTo(candidate: PoseCandidate): Objection | undefined {
    if (!this.objections.has(candidate)) this.objections.set(candidate, this.examine(candidate));
    return this.objections.get(candidate);
  }

  best(all: readonly PoseCandidate[]): PoseCandidate | undefined {
    const usable = all.filter(one => !this.objectionTo(one));
    return theBest('pose', this.bag.name, usable, [
      nearBest(({pose}) => this.speedAgreement(pose)),
      nearBest(({pose}) => this.turningAgreement(pose)),
      ({pose}) => !this.followsSteering(pose),
      ({pose}) => !this.isBlended(pose),
      ({pose}) => !pose.positionOnly,
      ({pose}) => typicalInterval(pose.time) < SLOW.beside,
      nearBest(({pose}) => CELL * this.motionOf(pose).speed.filter(speed => speed > MOVING).length),
      // Velocities beside a pose are mostly worked out from it, and filtered.
      ({topic}) => !topic.isSummed,
      ({pose}, rivals) => !rivals.some(rival => hidesSideslip(sideslipOf(pose), sideslipOf(rival.pose))),
      nearBest(({pose}) => 1 / sideslipOf(pose).error || 0, 1 / CLEARLY_NOISIER),
      // What is left is about as good, so the one that needs the least assumed of it is taken.
      ({inOdomFrame}) => !inOdomFrame,
      ({name}) => MOTION_CAPTURE.test(name),
      ({pose}) => pose.sensor === 'scan',
      ({topic}) => topic.kind !== 'transforms',
      ({topic, mount}) => topic.kind === 'transforms' && mount !== undefined,
      nearBest(({pose}) => pose.time.length),
      (one, rivals) => rivals.find(rival => this.isSameMotion(one.pose, rival.pose)) === one,
    ]);
  }

  /** Whether the scans are not worth matching beside it. */
  isPrecise({pose}: PoseCandidate): boolean {
    const {speed} = this.witnesses;
    const seen = this.motionOf(pose).speed;
    const covered =
      speed.filter((value, i) => value > MOVING && seen[i] > 0).length / speed.filter(value => value > MOVING).length;
    return !pose.positionOnly && sideslipOf(pose).error < PRECISE && covered > CLEARLY_WORSE && !this.isBlended(pose);
  }

  /** A pose is seen from below if the others outvote it. The way up of a scanner with no mount is only a guess. */
  upright({logged, pose, mount}: PoseCandidate, diagnosis: Diagnosis): {pose: Pose; mount?: Mount} {
    const {gyro} = this.witnesses;
    const {yawRate} = this.motionOf(pose);
    const vote = (other: Float64Array | undefined): number => {
      const correlation = other && turns(yawRate) ? response(other, yawRate) : 0;
      return Math.abs(correlation) > DISAGREES ? Math.sign(correlation) : 0;
    };
    const isGuess = pose.sensor === 'scan' && !mount;
    const byGyro = (gyro?.leftwards ?? 0) * vote(gyro?.rate);
    if ((isGuess ? 0.5 : 1) + byGyro + vote(this.steered) >= 0) return {pose: logged, mount};
    const against = byGyro < 0 ? 'the gyro and the steering' : 'the steering';
    const cause =
      pose.sensor === 'scan' ? 'The scanner was assumed to be upside down' : 'Its z axis was assumed to point down';
    const doubt = byGyro < 0 ? '' : ' A reversed steering sign would look the same.';
    const message = `${pose.source} turns in the opposite direction to ${against}. ${cause}.${doubt}`;
    diagnosis.warn('pose-orientation', message);
    return {pose: mirroredPose(logged), mount};
  }

  private examine({pose, inOdomFrame}: PoseCandidate): Objection | undefined {
    if (this.bag.subject === 'robot') return undefined;
    const unusable = (reason: string): Objection => ({
      code: 'pose-unusable',
      message: `${pose.source} ${reason}. It was not used.`,
    });
    const [{gyro}, {wheels, steer}] = [this.witnesses, this.signals];
    const interval = typicalInterval(pose.time);
    const othersSuffice = gyro !== undefined && turns(gyro.rate) && wheels !== undefined;
    if (interval > (othersSuffice ? SLOW.beside : SLOW.alone))
      return unusable(`has a new pose only every ${interval.toFixed(2)} s, which is too slow to show a turn`);
    const isReckoned = (): boolean => (inOdomFrame && this.followsSteering(pose)) || isNoisyDeadReckoning(pose, steer);
    if (pose.sensor !== 'scan' && !pose.positionOnly && isReckoned()) return deadReckoning(pose);
    const scatter = scatterOf(pose);
    if (othersSuffice && scatter > NOISIEST)
      return unusable(
        `has ${scatter.toFixed(2)} m of noise, which is too much to be useful next to the gyro and the wheel speed`,
      );
    if (othersSuffice && this.isBlended(pose))
      return unusable(
        'has the same noise as the wheel speed or the gyro, so it is calculated from them and does not show the sideslip',
      );
    // A pose that stands still while the rest move is a car on a stand, and is told as that.
    const travels = this.motionOf(pose).speed.some(speed => speed > 2 * MOVING);
    const isOutvoted = travels && this.gyroAgreement() > AGREES && this.turningAgreement(pose) < DISAGREES;
    return isOutvoted ? unusable('has a yaw rate that disagrees with both the gyro and the steering') : undefined;
  }

  private motionOf(pose: Pose): PoseMotion {
    return poseMotion(pose, this.witnesses.cells);
  }

  private yawRateWithoutLeaps(pose: Pose): Float64Array {
    return this.motionOf(pose).yawRate.map(rate => (Math.abs(rate) < FASTEST_TURN ? rate : NaN));
  }

  /** With the steering. It is 0 where either is absent, or the gyro shows no turning. */
  private gyroAgreement(): number {
    const {gyro} = this.witnesses;
    return gyro && this.steered && turns(gyro.rate) ? Math.abs(response(this.steered, gyro.rate)) : 0;
  }

  /** A car turns as its gyro says. Dead reckoning turns as it was steered. */
  private followsSteering(pose: Pose): boolean {
    const {gyro} = this.witnesses;
    if (!gyro || !this.steered || this.gyroAgreement() < DISAGREES) return false;
    const yawRate = this.yawRateWithoutLeaps(pose);
    const unexplained = (by: Float64Array, lags: number[]): number =>
      1 - Math.max(...lags.map(lag => relate(by, yawRate, lag).correlation ** 2));
    return unexplained(this.steered, [0]) < unexplained(gyro.rate, [-1, 0, 1, 2, 3]) / 2;
  }

  private isBlended(pose: Pose): boolean {
    const {gyro, wheels} = this.signals;
    const rate = gyro && seriesOf(gyro, this.witnesses.gyro?.column);
    return pose.sensor !== 'scan' && isBlended(pose, wheels && seriesOf(wheels.tracks[0]), rate);
  }

  private speedAgreement(pose: Pose): number {
    const wheels = wheelSpeedOnGrid(this.signals.wheels, this.witnesses.cells).map(Math.abs);
    // A jump would swamp the comparison.
    const seen = this.motionOf(pose).speed.map((speed, i) => (speed < 3 * wheels[i] + 1 ? speed : NaN));
    return relate(wheels, seen).agreement;
  }

  /** With the gyro or the steering, at any shift that a fault of the clocks can have. */
  private turningAgreement(pose: Pose): number {
    const yawRate = this.yawRateWithoutLeaps(pose);
    const others = [this.witnesses.gyro?.rate, this.steered].filter(rate => rate !== undefined).filter(turns);
    const at = (lag: number): number =>
      Math.max(0, ...others.map(other => Math.abs(relate(other, yawRate, lag).correlation) || 0));
    const inStep = at(2);
    return inStep > AGREES ? inStep : Math.max(inStep, ...SHIFTS.map(at));
  }

  private isSameMotion(a: Pose, b: Pose): boolean {
    const [first, second] = [this.motionOf(a), this.motionOf(b)];
    const turnAlike = !turns(first.yawRate) || relate(first.yawRate, second.yawRate).agreement > SAME_MOTION;
    return a === b || (turnAlike && relate(first.speed, second.speed).agreement > SAME_MOTION);
  }
}
