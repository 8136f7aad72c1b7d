// What a user must know before driving on a set of limits. The gravest comes first.
import {carEstimates} from '../domain/car-estimates.js';
import {type Car, UNKNOWN} from '../domain/car.js';
import {formatEstimate} from '../domain/estimate.js';
import type {Reached} from '../domain/identification.js';
import {type Caution, proofOf, PROVEN_STDDEVS, showsGrip} from './proof.js';

export const accelerationText = (value: number): string => `${value.toFixed(1)} m/s²`;

/** @param cornering The limit that the result states, in m/s². */
export function gripCaveat(car: Car, {bestGuess, margin = 1}: Caution, cornering: number): string {
  const stated = accelerationText(cornering);
  const cap = proofOf(car).caps.cornering;
  if (!showsGrip(car))
    return `Cornering at ${stated} is a guess: no log shows this car's grip. Drive a skidpad or circle-to-slip, and fit it.`;
  if (bestGuess && Number.isFinite(cap))
    return `Cornering at ${stated} is a guess: the logs reach only ${accelerationText(cap)}, and the car may slide before that guess.`;
  const share = margin < 1 ? `${Math.round(100 * margin)}% of ` : '';
  if (Number.isFinite(cap))
    return `Cornering is limited to ${stated}. The tyres' limit is not identified, so no more is used than ${share}the ${accelerationText(cap)} that the logs reach. Drive circle-to-slip to find it.`;
  const {mu_y0: front, mu_y0_rear: rear = front} = carEstimates(car);
  const friction = rear.value < front.value ? rear : front;
  const end = bestGuess || friction.label !== 'identified' ? '' : `, less ${PROVEN_STDDEVS} standard deviations`;
  const floor = car.surface === UNKNOWN ? 'the fitted floor' : car.surface;
  const spare = margin < 1 ? '' : ' It leaves nothing for dust or for steering errors: --margin 0.9 keeps a tenth.';
  return `Cornering is limited to ${stated} on ${floor}: ${share}what a friction of ${formatEstimate(friction)} gives${end}.${spare}`;
}

function straightCaveat(car: Car, {bestGuess, vMax}: Caution, limits: Reached): string {
  const stated = `Acceleration is limited to ${accelerationText(limits.acceleration)}, braking to ${accelerationText(limits.braking)} and speed to ${limits.speed.toFixed(1)} m/s.`;
  const reached = car.identification?.reached;
  if (!reached)
    return `${stated} These are the model's: the car has no record of what its logs reached. Fit it again to get one.`;
  const seen = `${accelerationText(reached.acceleration)}, ${accelerationText(reached.braking)} and ${reached.speed.toFixed(1)} m/s`;
  if (bestGuess) return `${stated} These are best guesses: the logs reach ${seen}.`;
  if (limits.speed > reached.speed && vMax !== undefined)
    return `${stated} That speed rests on your --v-max: the logs reach ${seen}.`;
  return `${stated} None is more than the logs reach. Drive launch to show more.`;
}

/** For a result that also states the acceleration, the braking and the top speed. */
export function limitCaveats(car: Car, caution: Caution, limits: Reached): string[] {
  return [gripCaveat(car, caution, limits.cornering), straightCaveat(car, caution, limits)];
}
