import {locateCar} from '../documents/open-car.js';
import {type Car, isSimulatedCar} from '../domain/car.js';
import type {Label} from '../domain/estimate.js';
import type {Finding} from '../domain/finding.js';
import type {Tier} from '../domain/vehicle.js';
import {Model} from '../model/model.js';
import {steeringCalibration} from '../model/steering.js';
import {nodeHost} from '../node/host.js';
import {type Destination, type FileContent, formatOf, prepareFile} from '../node/output.js';
import {readInputs} from '../replay/read-inputs.js';
import {replay, type Replay, TRACE_SIGNALS} from '../replay/replay.js';
import {traceFindings} from '../replay/trace-findings.js';
import {trajectoryHash} from '../replay/trajectory-hash.js';

export interface ReplayRequest extends Destination {
  car: string;
  inputs: string;
  tier: Tier;
}

export interface ReplayResult {
  car: string;
  label: Label;
  /** The car was fitted to simulated logs, or the inputs say that they are simulated. */
  simulated: boolean;
  tier: Tier;
  rows: number;
  seconds: number;
  trajectory_hash: string;
  findings: Finding[];
  out: string;
}

const ENCODERS: Record<string, (trace: Replay, result: ReplayResult, car: Car) => Promise<FileContent>> = {
  '.csv': async trace => (await import('../replay/trace-csv.js')).traceCsv(trace),
  '.mcap': async trace => (await import('../replay/trace-mcap.js')).traceMcap(trace),
  '.svg': async (trace, {label, simulated, tier, trajectory_hash: hash}, {name, body}) => {
    const {renderReplaySvg} = await import('../report/top-down/animated-svg.js');
    const note = 'The model alone, driven open loop along the given steering and speed.';
    return renderReplaySvg({
      title: `${name} at ${tier}`,
      scene: {note, body, ghost: trace},
      label,
      simulated,
      hash,
    });
  },
};

/** Drives a car along a CSV of inputs, and writes the trace in the format that the output's extension names. */
export async function replayFile({car: carName, inputs: file, out, tier, force}: ReplayRequest): Promise<ReplayResult> {
  const encode = formatOf(out, ENCODERS);
  const {car, directory} = locateCar(nodeHost, carName);
  const write = prepareFile({out, force}, [directory, file]);
  const model = new Model(car.vehicle, tier);
  const calibration = steeringCalibration(car.identification);
  const inputs = await readInputs(nodeHost, file);
  const trace = replay(model, calibration, inputs, inputs.time);
  const result: ReplayResult = {
    car: car.name,
    label: car.label,
    simulated: inputs.simulated || isSimulatedCar(car),
    tier: model.tier,
    rows: trace.time.length,
    seconds: trace.time[trace.time.length - 1] - trace.time[0],
    trajectory_hash: trajectoryHash(TRACE_SIGNALS.map(signal => trace[signal])),
    findings: [...inputs.findings, ...traceFindings(trace, model, calibration, inputs.steer)],
    out,
  };
  await write(await encode(trace, result, car));
  return result;
}
