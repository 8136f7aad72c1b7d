import {Refusal} from '../domain/refusal.js';
import {drive} from './drive.js';
import {type Readings, type SimulatedDrive, readSensors} from './readings.js';
import {type Rig, trueCarOf} from './rig.js';
import {type Schedule, durationOf} from './schedule.js';

/** What happened, and what the sensors made of it. */
export interface Simulation extends SimulatedDrive {
  readings: Readings;
  ballastMass: number;
}

export type SimulationOptions = Pick<Simulation, 'seed'> & Partial<Pick<Simulation, 'faults' | 'ballastMass'>>;

export function simulate(rig: Rig, schedule: Schedule, options: SimulationOptions): Simulation {
  const {seed, faults = [], ballastMass = 0} = options;
  const late = faults.find(({from}) => from >= durationOf(schedule));
  if (late) {
    const problem = `The fault on ${late.signal} starts at ${late.from} s, and the log ends at ${durationOf(schedule)} s.`;
    throw new Refusal('bad-fault', problem, 'Start it earlier.');
  }
  const scene = {settings: rig.settings, schedule, motion: drive(trueCarOf(rig, ballastMass), schedule), faults, seed};
  return {...scene, readings: readSensors(scene), ballastMass};
}
