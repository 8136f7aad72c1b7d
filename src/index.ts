// The library. Every name here is a promise of compatibility: docs/library.md describes them.
export {openCar as loadCar} from './workflows/open-car.js';
export {Model} from './model/model.js';
export {readRecording as readLog} from './recording/read-recording.js';
export {fit} from './workflows/fit/fit.js';
export {validateLogs as validate} from './workflows/validate.js';
export {formatEstimate} from './domain/estimate.js';
export {Refusal} from './domain/refusal.js';

export type {Car} from './domain/car.js';
export type {Estimate} from './domain/estimate.js';
export type {Finding} from './domain/finding.js';
export type {Identification} from './domain/identification.js';
export type {Recording} from './domain/recording.js';
export type {Series} from './domain/series.js';
export type {Tier, Vehicle} from './domain/vehicle.js';
export type {Input, State} from './model/state.js';
export type {ReadOptions} from './recording/read-options.js';
export type {ValidationScores} from './validate/validation.js';
export type {FitInputs} from './workflows/fit/brief.js';
export type {FitOptions, FitResult} from './workflows/fit/fit.js';
export type {ValidateRequest} from './workflows/validate.js';
