import type {SkidSteer} from '../../domain/skid-steer.js';
import {emptyTrajectory, type Trajectory} from '../../signal/trajectory.js';

/** Rim speeds in m/s, every `step` seconds from 0, and straight between samples. */
export interface WheelSpeeds {
  step: number;
  left: Float64Array;
  right: Float64Array;
}

/** A first-order lag, solved exactly for an input that is straight between samples. */
function groundSpeed(rim: Float64Array, scale: number, timeConstant: number, step: number): Float64Array {
  const kept = Math.exp(-step / timeConstant);
  const ground = new Float64Array(rim.length);
  let behind = 0;
  for (let i = 0; i < rim.length; i++) {
    if (i > 0) behind = kept * behind + ((rim[i] - rim[i - 1]) * timeConstant * (1 - kept)) / step;
    ground[i] = scale * (rim[i] - behind);
  }
  return ground;
}

/**
 * Of the point that the robot turns about, from the origin along the x axis. Each step is an exact arc, so a steady turn
 * gathers no error however long the step.
 */
export function driveSkidSteer(robot: SkidSteer, wheels: WheelSpeeds): Trajectory {
  const {step} = wheels;
  const left = groundSpeed(wheels.left, robot.left_scale, robot.time_constant, step);
  const right = groundSpeed(wheels.right, robot.right_scale, robot.time_constant, step);
  const trajectory = emptyTrajectory(
    left.map((_, i) => i * step),
    [],
  );
  const {x, y, yaw, vx: speed, yawRate, ax, ay} = trajectory;
  for (let i = 0; i < left.length; i++) {
    speed[i] = (left[i] + right[i]) / 2;
    yawRate[i] = (right[i] - left[i]) / robot.track;
    if (i === 0) continue;
    const halfTurn = (step * (yawRate[i - 1] + yawRate[i])) / 4;
    const arc = (step * (speed[i - 1] + speed[i])) / 2;
    const chord = halfTurn === 0 ? arc : (arc * Math.sin(halfTurn)) / halfTurn;
    x[i] = x[i - 1] + chord * Math.cos(yaw[i - 1] + halfTurn);
    y[i] = y[i - 1] + chord * Math.sin(yaw[i - 1] + halfTurn);
    yaw[i] = yaw[i - 1] + 2 * halfTurn;
  }
  return {...trajectory, ax: ax.fill(NaN), ay: ay.fill(NaN)};
}
