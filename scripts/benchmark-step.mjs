// The time of one L2 step, in the plain core and in the batched kernel, for a stock car in a turn.
import {vehicleFromValues} from '../dist/domain/vehicle-values.js';
import {loadKernel} from '../dist/identify/engine/pool.js';
import {Batch, laneSettings} from '../dist/model/batch/batch.js';
import {DriveKind, Input, SpeedKind} from '../dist/model/batch/layout.js';
import {Model} from '../dist/model/model.js';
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
  const batch = new Batch(loadKernel());
  for (let node = 0; node <= 2 * STEPS; node++) {
    for (const [input, value] of [
      [Input.Steer, STEER],
      [Input.Drive, ACCEL],
      [Input.Speed, SPEED],
    ])
      batch.inputs[node * Input.Count + input] = value;
  }
  const steering = {gain: 1, offset: 0, asymmetry: 0, curve: 0};
  const lane = laneSettings(vehicle, {
    steering,
    steerShift: 0,
    driveShift: 0,
    speedShift: 0,
    speedScale: 1,
    spin: 0,
    spinLag: 1,
  });
  const rollout = {...vehicle, drive: DriveKind.AccelCommand, speed: SpeedKind.Ground, steps: STEPS, dt: DT};
  return microseconds(STEPS * LANES, () => batch.run(Array(LANES).fill(lane), rollout));
}

export const stepTimes = () => ({plain: plain(), batched: batched()});
