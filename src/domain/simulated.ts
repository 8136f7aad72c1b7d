import type {Car} from './car.js';

/** Another tool's simulated logs carry no mark, so a car that was fitted to them says so in its source alone. */
export function isSimulatedCar({identification, provenance}: Car): boolean {
  return identification?.simulated === true || /^\s*simulated\b/i.test(provenance.source);
}
