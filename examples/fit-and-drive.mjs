// Fits the bundled simulated skidpad, drives the fitted car round a corner, and judges it by any held-out logs.
//
//     node examples/fit-and-drive.mjs OUT_DIR [HELD_OUT_LOG...]
import {fileURLToPath} from 'node:url';
import {Model, Refusal, fit, formatEstimate, loadCar, readLog, validate} from 'slipx-id';

const bundled = name => fileURLToPath(new URL(`../fixtures/stock/${name}`, import.meta.url));
const [out = 'demo-car', ...heldOut] = process.argv.slice(2);

try {
  const log = await readLog(bundled('skidpad.mcap'));
  console.log(`${log.name}: ${log.duration.toFixed(0)} s, ${log.findings.length} findings`);

  const {directory} = await fit({logs: [bundled('skidpad.mcap')], car: bundled('session.yaml'), out, force: true});
  const car = loadCar(directory);
  for (const name of ['c_alpha_f', 'c_alpha_r', 'mu_y0']) {
    const estimate = car.identification.parameters[name];
    console.log(`${name}: ${estimate.label}, ${formatEstimate(estimate)} ${estimate.unit}`.trimEnd());
  }

  const model = new Model(car.vehicle, 'L2');
  const state = model.start({vx: 2});
  for (let step = 0; step < 3000; step++) model.step(state, {steer: 0.15, accel: 10 * (2 - state.vx)}, 0.001);
  console.log(`At 2 m/s and 0.15 rad it turns on a radius of ${(state.vx / state.yawRate).toFixed(2)} m`);

  if (heldOut.length > 0) {
    const {verdict, summary} = await validate({car: directory, logs: heldOut});
    console.log(`${verdict}: ${summary}`);
  }
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(`${error.code}: ${error.message}`);
  process.exitCode = 2;
}
