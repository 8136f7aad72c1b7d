import type {Car} from './car.js';

/** Another tool's simulated logs carry no mark, so a provenance whose source says so is taken at its word. */
export function saysSimulated({source = ''}: {source?: string}): boolean {
  return /(?<!\b(not|no|non)[ -])\b(simulated|synthetic)\b/i.test(source);
}

export function isSimulatedCar({identification, provenance}: Car): boolean {
  return (
    [identification, ...(identification?.logs ?? [])].some(source => source?.simulated) || saysSimulated(provenance)
  );
}
