// A user's script. It is compiled against the package's declarations, and never run.
import {Model, Refusal, fit, formatEstimate, loadCar, readLog, validate} from 'slipx-id';
import type {Car, Estimate, Finding, Identification, Input, Recording, Series, State, Tier, Vehicle} from 'slipx-id';
import type {FitInputs, FitOptions, FitResult, ReadOptions, ValidateRequest, ValidationScores} from 'slipx-id';

const read: ReadOptions = {namespace: 'car1'};
const log: Recording = await readLog('skidpad.mcap', read);
export const yawRate: Series | undefined = log.yawRate;
export const findings: Finding[] = log.findings;

const request: FitInputs & FitOptions = {manoeuvre: 'skidpad', logs: ['skidpad.mcap'], read, out: 'car', jobs: 1};
const result: FitResult = await fit(request);
const car: Car = loadCar(result.directory);
const identification: Identification | undefined = car.identification;
export const values: string[] = Object.values(identification?.parameters ?? {}).map(formatEstimate);

export function errorBar(estimate: Estimate): number {
  if (estimate.label === 'identified') return estimate.stddev;
  // @ts-expect-error Only its label says whether a value has an error bar.
  return estimate.stddev;
}

const vehicle: Vehicle = {...car.vehicle, mass: 4};
const tier: Tier = 'L1';
const model = new Model(vehicle, tier);
const state: State = model.start({vx: 3});
const input: Input = {steer: 0.1, accel: 0};
model.step(state, input);
// @ts-expect-error There is no such tier.
new Model(vehicle, 'L3');

const heldOut: ValidateRequest = {car: result.directory, logs: ['lap.mcap']};
export const scores: ValidationScores = await validate(heldOut);
export const remedyOf = (error: unknown): string | undefined => (error instanceof Refusal ? error.remedy : undefined);
