import type {Recording} from '../domain/recording.js';
import {emptySession, type SignalHints} from '../domain/session.js';
import {cutWindows, prepareLog} from './data/dataset.js';
import {priorMeans, carPriors} from './search/priors.js';
import {startingValues} from './search/starting-values.js';

/** Throws the refusal that a fit of this log alone would meet, by cutting its windows as the fit does. */
export function requireFittable(recording: Recording, {steering}: SignalHints): void {
  const logs = [prepareLog({recording}, '4WD', false)];
  const priorMean = priorMeans(carPriors({...emptySession(), steering}, logs));
  cutWindows(
    logs,
    startingValues(logs, priorMean, () => true),
    1,
  );
}
