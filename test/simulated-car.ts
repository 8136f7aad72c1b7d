import fs from 'node:fs';
import path from 'node:path';
import {expect} from 'vitest';
import {loadManoeuvre} from '../src/documents/manoeuvre.js';
import {withJobs} from '../src/host/host.js';
import {encodeMcap} from '../src/logs/write-mcap.js';
import {nodeHost} from '../src/node/host.js';
import {readRecording} from '../src/recording/read-recording.js';
import {benchSession} from '../src/simulate/bench.js';
import {changed, rigOf, scheduleFor} from '../src/simulate/rig.js';
import {simulate} from '../src/simulate/simulate.js';
import {stockTopics} from '../src/simulate/topics.js';
import {identify} from '../src/identify/identify.js';
import {scratch} from './support.js';

const folder = scratch();
let count = 0;

/** A simulated car that differs from the stock one by `truth`. */
export function simulatedCar(truth = {}, sensors = {}) {
  const settings = Object.fromEntries(Object.entries(truth).map(([name, value]) => [`car.${name}`, value]));
  const rig = changed(rigOf(), {...settings, ...sensors});
  return {
    session: benchSession(rig.settings),
    truth: name => rig.settings[`car.${name}`],
    async drive(manoeuvre, ballastMass = 0, plannedFor = rig) {
      const simulation = simulate(rig, scheduleFor(loadManoeuvre(nodeHost, manoeuvre), plannedFor, ballastMass), {
        seed: `${manoeuvre} ${ballastMass}`,
        faults: [],
        ballastMass,
      });
      const file = path.join(folder, `${++count}.mcap`);
      fs.writeFileSync(file, await encodeMcap({topics: stockTopics(simulation), simulated: true}));
      return {recording: await readRecording(nodeHost, file), role: manoeuvre, ballastMass};
    },
  };
}

export const fit = async (session, logs, earlier, more) =>
  (await identify(withJobs(nodeHost, 1), {session, logs, earlier, ...more})).identification;
export const codes = ({findings}) => findings.map(({code}) => code);

export function expectIdentified({parameters}, truth, names) {
  for (const name of names) {
    expect(parameters[name], name).toMatchObject({label: 'identified'});
    expect(Math.abs(parameters[name].value - truth(name)) / parameters[name].stddev, name).toBeLessThan(3);
  }
}

export function expectProvisional({parameters}, names) {
  for (const name of names)
    expect(parameters[name], name).toMatchObject({label: 'provisional', reason: expect.stringMatching(/Drive/)});
}
