import type {LoggedDriver} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {either, trackOnGrid} from '../cells.js';
import {type CoarseMotion, motionOf} from '../motion.js';
import type {ReadContext} from '../read-options.js';
import {mapTracks, type Signals} from '../signals.js';
import {withoutScaleChanges} from './departures.js';
import {repairElectrical} from './electrical.js';
import {reportHandling} from './handling.js';
import {freshSamples} from './held-samples.js';
import {type Inertial, repairImu} from './imu.js';
import {inStep} from './lags.js';
import {withoutOutvotedPose} from './outvoted.js';
import {learnPoseNoise} from './parked.js';
import type {SteeringCommand} from './servo.js';
import {chooseSteering, excludeUnknownSteering, kinematicYawRate, positiveToTheLeft} from './steering.js';
import {repairTravel} from './travel.js';

/** Clean signals, in SI units and the car's axes. */
export interface Repaired extends Inertial, Omit<Signals, 'steer' | 'turnCommand' | 'servo' | 'gyro' | 'accel'> {
  steering?: SteeringCommand;
  driver: LoggedDriver;
  motion: CoarseMotion;
}

function fresh(signals: Signals): Signals {
  const {wheels, motorCurrent, gyro, accel, pose} = signals;
  return {
    ...signals,
    wheels: wheels && mapTracks(wheels, freshSamples),
    motorCurrent: motorCurrent && freshSamples(motorCurrent),
    gyro: gyro && freshSamples(gyro),
    accel: accel && freshSamples(accel),
    pose: pose?.sensor === 'scan' ? pose : pose && freshSamples(pose),
  };
}

/** Each signal is checked against those repaired before it: travel first, then the IMU, then the steering. */
export function repair(logged: Signals, userCuts: readonly Span[], context: ReadContext): Repaired {
  const {options, diagnosis} = context;
  let aligned = repairTravel(fresh(logged), diagnosis);
  let motion = motionOf(aligned, userCuts);
  // Each returns the very signals that it was given if it changes nothing.
  for (const crossCheck of [inStep, withoutOutvotedPose, withoutScaleChanges]) {
    const checked = crossCheck(aligned, motion, diagnosis);
    if (checked !== aligned) motion = motionOf(checked, userCuts);
    aligned = checked;
  }
  const signals = repairElectrical(aligned, motion, diagnosis);
  learnPoseNoise(signals.pose, motion.parked, diagnosis);
  let steering = chooseSteering(signals, motion, context);
  const steered = kinematicYawRate(steering?.steer, motion, options.steering?.gain);
  const inertial = repairImu(signals, motion, steered, diagnosis);
  const yawRate = either(trackOnGrid(inertial.yawRate, motion.cells), motion.poseYawRate);
  reportHandling(motion, yawRate, diagnosis);
  if (steering) {
    steering = positiveToTheLeft(steering, motion, yawRate, diagnosis);
    excludeUnknownSteering(steering.steer, signals, motion, yawRate, diagnosis);
  }
  return {...signals, ...inertial, steering, driver: {...logged.driver, ...steering?.driver}, motion};
}
