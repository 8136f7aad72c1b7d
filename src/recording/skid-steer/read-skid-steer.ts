import {Refusal} from '../../domain/refusal.js';
import type {NominalGeometry, SkidSteerRecording} from '../../domain/skid-steer.js';
import type {Host} from '../../host/host.js';
import {digestLog} from '../../logs/digest.js';
import {openLog} from '../../logs/open-log.js';
import {merged} from '../../signal/spans.js';
import {cellCount, either, poseMotion, trackOnGrid} from '../cells.js';
import {Diagnosis} from '../diagnosis.js';
import {stillStanding} from '../examine.js';
import {cutsOf, type ReadContext} from '../read-options.js';
import {logNameOf} from '../read-recording.js';
import {freshSamples} from '../repair/held-samples.js';
import {turnedRound} from '../repair/pose-conventions.js';
import {poseTrackOf, seriesOf, type Track} from '../signals.js';
import {fromBag, fromTable, type Logged, type Sides, SIDES, type SkidSteerReadOptions} from './logged.js';
import {gyroIsOdometry, poseIsOdometry} from './odometry.js';
import {activityOf, repairGyro, repairPose, roughMovement} from './sensors.js';
import {movementByWheels, rimSpeeds} from './sides.js';
import {disagreement, meanSpeed, reportSilentWheels, tidyWheels, unknownSpans, withoutStuckWheels} from './wheels.js';

function missing(what: string, remedy: string, {name, diagnosis}: ReadContext): Refusal {
  const rejected = diagnosis.findings.filter(({code}) =>
    /dead-reckoned|stuck|disagrees|missing|not-a-number/.test(code),
  );
  const causes = rejected.map(({code, message}) => ` [${code}] ${message}`).join('');
  const isCircular = /pose/.test(what) && rejected.some(({code}) => code === 'dead-reckoned-odometry');
  const code = isCircular ? 'dead-reckoned-odometry' : 'signal-missing';
  return new Refusal(code, `${name} has no ${what}.${causes}`, remedy);
}

function requireBothSides(sides: Sides, context: ReadContext): void {
  const side = SIDES.find(each => sides[each].length === 0);
  if (side) throw missing(`usable speed of the ${side} wheels`, 'Check their encoders, and record again.', context);
}

function tidied(logged: Logged, diagnosis: Diagnosis): Logged {
  const [left, right] = SIDES.map(side => tidyWheels(logged[side], diagnosis));
  const {gyro, pose} = logged;
  return {...logged, left, right, gyro: gyro && freshSamples(gyro), pose: pose && freshSamples(pose)};
}

/** Rim speeds in m/s, beside a pose that points forwards and whatever of the sensors is not the wheels' own odometry. */
function independent(logged: Logged, nominal: NominalGeometry, diagnosis: Diagnosis): Logged {
  const movement = roughMovement(logged, cellCount(logged.duration));
  const {left, right, poseIsBackwards} = rimSpeeds(logged, movement, nominal, diagnosis);
  const rims = {left: meanSpeed(left), right: meanSpeed(right), separation: nominal.wheel_separation};
  const unless = <T extends Track>(isOdometry: typeof poseIsOdometry, track?: T): T | undefined => {
    if (!track || !isOdometry(track, rims)) return track;
    const seen = `${track.source} is computed from the wheel speeds, so it cannot check them`;
    return diagnosis.reject('dead-reckoned-odometry', seen);
  };
  let pose = unless(poseIsOdometry, logged.pose);
  if (pose && poseIsBackwards) pose = turnedRound(pose, diagnosis);
  return {...logged, left, right, pose, gyro: unless(gyroIsOdometry, logged.gyro)};
}

/** A log of any kind as a skid-steer robot's clean signals. Throws a Refusal for one that no fit can use. */
export async function readSkidSteerRecording(
  host: Host,
  path: string,
  nominal: NominalGeometry,
  options: SkidSteerReadOptions = {},
): Promise<SkidSteerRecording> {
  const [log, name, diagnosis] = [await openLog(host, path), logNameOf(host, path), new Diagnosis('robot')];
  const context = {name, options, diagnosis};
  const stored = await (log.kind === 'table' ? fromTable(log, context) : fromBag(log, context));
  const {duration, simulated} = stored;
  const [cells, cuts] = [cellCount(duration), [...cutsOf(options, duration, name), ...(stored.pauses ?? [])]];
  const tidy = tidied(stored, diagnosis);
  requireBothSides(tidy, context);
  reportSilentWheels([...stored.left, ...stored.right], duration, diagnosis);
  const activity = activityOf(tidy, cells);
  const signals = independent({...tidy, pose: repairPose(tidy, activity, diagnosis)}, nominal, diagnosis);
  const byWheels = movementByWheels(signals, nominal.wheel_separation, cells);
  const {yawRate, zeroed} = repairGyro(signals, {byWheels: byWheels.yawRate, activity, cuts}, diagnosis);
  const {pose} = signals;
  if (!pose && !yawRate) {
    const remedy =
      log.kind === 'table'
        ? 'Add a gyro as yaw_rate, or a localiser as x, y and yaw. --column ROLE=HEADER names a column.'
        : 'Record an IMU, and a localiser or motion capture.';
    throw missing('pose and no gyro to show how the robot moves', remedy, context);
  }

  const byPose = poseMotion(pose, cells);
  const measured = {forward: byPose.forward, yawRate: either(trackOnGrid(yawRate, cells), byPose.yawRate)};
  const disagrees = disagreement(byWheels, measured, nominal.wheel_separation);
  const [left, right] = SIDES.map(side => withoutStuckWheels(signals[side], disagrees, diagnosis));
  requireBothSides({left, right}, context);
  const sourceOf = (tracks: Track[]): string => tracks.map(({source}) => source).join(', ');
  return {
    name,
    sha256: await digestLog(host, path),
    simulated,
    duration,
    left: meanSpeed(left),
    right: meanSpeed(right),
    yawRate: yawRate && seriesOf(yawRate),
    gyroZeroed: zeroed,
    pose: pose && poseTrackOf(pose),
    excluded: merged([...cuts, ...unknownSpans([...left, ...right], duration)]),
    sources: {left: sourceOf(left), right: sourceOf(right), gyro: yawRate?.source, pose: pose?.source},
    findings: stillStanding(diagnosis.findings, cuts, name),
  };
}
