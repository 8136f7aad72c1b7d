// The plain twin of kernel/drive.ts: the speed observer and wheel spin, round the plain core at short steps.
import {roadWheelAngle} from '../src/model/steering.js';
import {DriveKind, SpeedKind} from '../src/model/batch/layout.js';
import {Model} from '../src/model/model.js';
import {clamp} from '../src/signal/statistics.js';

const SUBSTEPS = 24;
/** m/s. */
const CLEAR_SPIN = 0.1;
/** The force is logged, so no limit of the motor applies to it. */
const NO_MOTOR = {accel_max: 1e9, decel_max: 1e9, current_max: 1e9, regen_current_max: 1e9, torque_stall: 1e9};

/** `log` has `steer`, `drive`, `speed` and `speedSlope` as functions of time. Returns the car at each step. */
export function plainRollout(vehicle, coupling, log, {drive, speed, gain, steps, dt}) {
  const {mass, c_kappa, layout, wheel_radius} = vehicle;
  const {speedScale, wheel_spin: spin, wheel_spin_lag: spinLag} = coupling;
  const model = new Model({...vehicle, ...NO_MOTOR, pack_internal_resistance: 0});
  const driven = {'4WD': [0, 1, 2, 3], '2WD_front': [0, 1], '2WD_rear': [2, 3]}[layout];
  const followsWheels = speed === SpeedKind.DrivenWheels;
  const steerAt = time => roadWheelAngle(coupling, log.steer(time));
  const state = model.start({vx: speedScale * log.speed(0), steer: steerAt(0)});
  state.laggedSlip.fill(-state.steer, 0, 2);
  let [feedback, losses, spinning] = [0, 0, 0];
  const feedforward = time =>
    drive === DriveKind.MotorCurrent
      ? (log.drive(time) * vehicle.torque_per_amp) / wheel_radius
      : losses + mass * speedScale * log.drive(time);

  return Array.from({length: steps + 1}, (_, step) => {
    const time = step * dt;
    const before = {feedback, losses};
    model.step(state, {steer: steerAt(time), accel: (feedforward(time) + feedback) / mass}, 0);
    const {vx, vy, yawRate, ax, ay, steer, driveDelivered: delivered} = state;
    const measured = speedScale * log.speed(time);
    const acceleration = ax + vy * yawRate;
    const excess = feedforward(time) + feedback - delivered;
    const rim = driven.reduce((sum, wheel) => sum + state.omega[wheel] * wheel_radius, 0) / driven.length;
    // The slip that the observer's own force causes is not what the sensor saw.
    const gripping = rim - (vx * (delivered - feedforward(time))) / (driven.length * c_kappa);
    const trend = speedScale * log.speedSlope(time) - acceleration;
    const toCome = clamp(Math.abs(measured - gripping) / CLEAR_SPIN - 1, 0, 1) * spinLag * trend;
    const wheelSpeed = gripping + spinning - (followsWheels ? toCome : 0);
    const lead = followsWheels ? 1 / (mass * gain) : 0;
    spinning += (dt / (spinLag + dt)) * ((Math.max(spin / mass, lead / 8) - lead) * excess - spinning);
    feedback = mass * gain * (measured - (followsWheels ? wheelSpeed : vx));
    const after = {feedback, losses: delivered - mass * acceleration};

    for (let n = 0; n < SUBSTEPS; n++) {
      // RK4's first stage, a sixth of the step, still has the last step's observer.
      ({feedback, losses} = n < SUBSTEPS / 6 ? before : after);
      const force = feedforward(time + ((n + 0.5) * dt) / SUBSTEPS) + feedback;
      model.step(state, {steer: steerAt(time + (n < SUBSTEPS / 2 ? 0 : dt / 2)), accel: force / mass}, dt / SUBSTEPS);
    }
    return {vx, vy, yawRate, ay, steer, wheelSpeed: wheelSpeed + lead * excess, excess: excess / mass};
  });
}
