import type {SkidSteerValue} from '../domain/skid-steer.js';
import {type Destination, prepareFile} from '../node/output.js';
import {parseFault, SILENT_FAULTS} from '../simulate/faults.js';
import {robotTable, robotTopics} from '../simulate/skid-steer/robot-log.js';
import {ROBOT_FAULT_SIGNALS, type RobotSetup, simulateRobot} from '../simulate/skid-steer/simulate-robot.js';
import {logEncoder} from './simulated-log.js';

export interface SimulateSkidSteerRequest extends Omit<RobotSetup, 'faults'>, Destination {
  /** Each as `SIGNAL:KIND[=VALUE]@FROM[..TO]`. */
  faults?: readonly string[];
}

export interface SimulateSkidSteerResult extends Pick<RobotSetup, 'route' | 'seed' | 'nominal'> {
  simulated: true;
  out: string;
  seconds: number;
  truth: Record<SkidSteerValue, number>;
}

export async function simulateSkidSteerLog(request: SimulateSkidSteerRequest): Promise<SimulateSkidSteerResult> {
  const {out, force, faults: typed = [], ...setup} = request;
  const encode = logEncoder(out, robotTable, robotTopics);
  const faults = typed.map(text => parseFault(text, ROBOT_FAULT_SIGNALS, SILENT_FAULTS));
  const write = prepareFile({out, force});

  const simulation = simulateRobot({...setup, faults});
  await write(await encode(simulation));
  const {route, seed, nominal} = setup;
  return {simulated: true, out, route, seed, seconds: simulation.duration, nominal, truth: simulation.truth};
}
