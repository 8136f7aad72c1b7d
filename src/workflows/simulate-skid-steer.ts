import path from 'node:path';
import {Refusal} from '../domain/refusal.js';
import type {SkidSteerValue} from '../domain/skid-steer.js';
import {encodeCsv} from '../logs/write-csv.js';
import {encodeMcap} from '../logs/write-mcap.js';
import {requireFreeOutput, writeOutputFile} from '../node/output.js';
import {parseFault} from '../simulate/faults.js';
import {robotTable, robotTopics} from '../simulate/skid-steer/robot-log.js';
import {ROBOT_FAULT_SIGNALS, type RobotSetup, simulateRobot} from '../simulate/skid-steer/simulate-robot.js';

export interface SimulateSkidSteerRequest extends Omit<RobotSetup, 'faults'> {
  /** Ends in .mcap or .csv. */
  out: string;
  force?: boolean;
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
  const format = path.extname(out).toLowerCase();
  if (format !== '.mcap' && format !== '.csv')
    throw new Refusal('output-path', `${out} does not say which format to write.`, 'End it in .mcap or .csv.');
  const faults = typed.map(text => parseFault(text, ROBOT_FAULT_SIGNALS));
  if (faults.some(({kind}) => kind === 'status'))
    throw new Refusal(
      'bad-fault',
      "This robot's sensors report no status.",
      'Use bias, scale, zero, stale or dropout.',
    );
  requireFreeOutput(out, {force, kind: 'file'});

  const simulation = simulateRobot({...setup, faults});
  const content =
    format === '.csv'
      ? encodeCsv(robotTable(simulation))
      : await encodeMcap({topics: robotTopics(simulation), simulated: true});
  await writeOutputFile(out, content, {force});
  const {route, seed, nominal} = setup;
  return {simulated: true, out, route, seed, seconds: simulation.duration, nominal, truth: simulation.truth};
}
