// The time of one L2 step, in the plain core and in the batched kernel, for a stock car in a turn.
import {vehicleFromValues} from '../dist/domain/vehicle-values.js';
import {kernelNamed} from '../dist/host/host.js';
import {nodeHost} from '../dist/node/host.js';
import {Batch, laneSettings} from '../dist/model/batch/batch.js';
import {DriveKind, InputSlot, SpeedKind} from '../dist/model/batch/layout.js';
import {Model} from '../dist/model/model.js';
import {steeringOf} from '../dist/model/steering.js';
import {median} from '../dist/signal/statistics.js';

const [STEPS, DT, LANES, ROUNDS] = [1000, 0.001, 36, 100];
const [SPEED, STEER, ACCEL] = [3, 0.15, 0.5];
const vehicle = vehicleFromValues({}, {layout: '4WD', differential: 'open'});

function microseconds(steps, work) {
  const times = Array.from({length: ROUNDS}, () => {
    const started = performance.now();
    work();
    return performance.now() - started;
  });
  return (1000 * median(times)) / steps;
}

function plain() {
  const model = new Model(vehicle);
  const input = {steer: STEER, accel: ACCEL};
  return microseconds(STEPS, () => {
    const state = model.start({vx: SPEED});
    for (let step = 0; step < STEPS; step++) model.step(state, input, DT);
  });
}

function batched() {
  const batch = new Batch(kernelNamed(nodeHost, 'kernel'));
  for (let node = 0; node <= 2 * STEPS; node++) {
    const first = node * InputSlot.Count;
    batch.inputs[first + InputSlot.Steer] = STEER;
    batch.inputs[first + InputSlot.Drive] = ACCEL;
    batch.inputs[first + InputSlot.Speed] = SPEED;
  }
  const shifts = {steerShift: 0, driveShift: 0, speedShift: 0, start_vy: 0, start_yaw_rate: 0};
  const effects = {playShift: 0, slope_x: 0, slope_y: 0, wheel_spin: 0, wheel_spin_lag: 1};
  const lane = laneSettings(vehicle, {...steeringOf(), ...shifts, ...effects, speedScale: 1});
  if (lane.some(Number.isNaN)) throw new Error('The benchmark leaves out a setting of the kernel.');
  const rollout = {...vehicle, drive: DriveKind.AccelCommand, speed: SpeedKind.Ground, steps: STEPS, dt: DT};
  return microseconds(STEPS * LANES, () => batch.run(Array(LANES).fill(lane), rollout));
}

export const stepTimes = () => ({plain: plain(), batched: batched()});
