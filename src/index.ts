// The library. Every name here is a promise of compatibility: docs/simulation.md describes them.
import {openCar} from './documents/open-car.js';
import type {Car} from './domain/car.js';
import type {Recording} from './domain/recording.js';
import {nodeHost} from './node/host.js';
import type {ReadOptions} from './recording/read-options.js';
import {readRecording} from './recording/read-recording.js';

export const loadCar = (directoryOrName: string): Car => openCar(nodeHost, directoryOrName);
export const readLog = (path: string, options?: ReadOptions): Promise<Recording> =>
  readRecording(nodeHost, path, options);
export {Model} from './model/model.js';
export {fit, fitCar} from './workflows/fit.js';
export {validateLogs as validate} from './workflows/validate.js';
export {formatEstimate} from './domain/estimate.js';
export {Refusal} from './domain/refusal.js';

export type {Car, ReadOptions, Recording};
export type {Estimate} from './domain/estimate.js';
export type {Finding} from './domain/finding.js';
export type {Identification} from './domain/identification.js';
export type {Series} from './domain/series.js';
export type {Tier, Vehicle} from './domain/vehicle.js';
export type {Input, State} from './model/state.js';
export type {ValidationScores} from './validate/validation.js';
export type {FitInputs} from './pipeline/brief.js';
export type {FittedCar} from './pipeline/fit.js';
export type {FitCarRequest, FitOptions, FitResult} from './workflows/fit.js';
export type {ValidateRequest} from './workflows/validate.js';
