// What a user must know before driving on a set of limits. The gravest comes first.
import {carEstimates} from '../domain/car-estimates.js';
import {type Car, UNKNOWN} from '../domain/car.js';
import {accelerationText, formatEstimate} from '../domain/estimate.js';
import type {Reached} from '../domain/identification.js';
import {type Caution, proofOf, PROVEN_STDDEVS, showsGrip} from './proof.js';

/** Says whose friction is missing, since one axle's may be identified without the other's. */
function missingFriction(car: Car): string {
  const {mu_y0: front, mu_y0_rear: rear = front} = carEstimates(car);
  const [hasFront, hasRear] = [front, rear].map(({label}) => label !== 'provisional');
  if (hasFront === hasRear) return 'The lateral friction is not identified';
  return `The lateral friction is known for the ${hasFront ? 'front' : 'rear'} tyres, but not for the ${hasFront ? 'rear' : 'front'} tyres`;
}

/** @param cornering The limit that the result states, in m/s². */
export function gripCaveat(car: Car, {bestGuess, margin = 1}: Caution, cornering: number): string {
  const stated = accelerationText(cornering);
  const cap = proofOf(car).caps.cornering;
  if (!showsGrip(car))
    return `Cornering at ${stated} is a guess: no log shows this car's grip. Drive a skidpad or circle-to-slip, and fit it.`;
  if (bestGuess && Number.isFinite(cap))
    return `Cornering at ${stated} is a guess: the logs reach only ${accelerationText(cap)}, and the car may slide before it reaches the guess.`;
  const share = margin < 1 ? `${Math.round(100 * margin)}% of ` : '';
  if (Number.isFinite(cap))
    return `Cornering is limited to ${stated}. ${missingFriction(car)}. So the limit is kept at or below ${share}the ${accelerationText(cap)} that the logs reach. Drive circle-to-slip to find the true limit.`;
  const {mu_y0: front, mu_y0_rear: rear = front} = carEstimates(car);
  const friction = rear.value < front.value ? rear : front;
  const end = bestGuess || friction.label !== 'identified' ? '' : ` minus ${PROVEN_STDDEVS} standard deviations`;
  const floor = car.surface === UNKNOWN ? 'the fitted floor' : car.surface;
  const spare =
    margin < 1 ? '' : ' There is no safety margin for dust or steering errors. Add --margin 0.9 for a 10% margin.';
  return `Cornering is limited to ${stated} on ${floor}. This is ${share}the limit for a friction of ${formatEstimate(friction)}${end}.${spare}`;
}

function straightCaveat(car: Car, {bestGuess, vMax}: Caution, limits: Reached): string {
  const stated = `Acceleration is limited to ${accelerationText(limits.acceleration)}, braking to ${accelerationText(limits.braking)} and speed to ${limits.speed.toFixed(1)} m/s.`;
  const reached = car.identification?.reached;
  if (!reached)
    return `${stated} These limits come only from the model: the car's files do not say what its logs reached. Fit it again to add that.`;
  const seen = `${accelerationText(reached.acceleration)}, ${accelerationText(reached.braking)} and ${reached.speed.toFixed(1)} m/s`;
  if (bestGuess) return `${stated} These are best guesses: the logs reach ${seen}.`;
  if (limits.speed > reached.speed && vMax !== undefined)
    return `${stated} That speed comes from your --v-max: the logs reach ${seen}.`;
  return `${stated} These limits are no higher than what the logs reach. To raise them, drive launch.`;
}

/** For a result that also states the acceleration, the braking and the top speed. */
export function limitCaveats(car: Car, caution: Caution, limits: Reached): string[] {
  return [gripCaveat(car, caution, limits.cornering), straightCaveat(car, caution, limits)];
}

/** For a target that passes a guessed friction on as what it is, and sets no limit by it. */
export function guessCaveat(car: Car, what: string): string[] {
  const shown = proofOf(car).caps.cornering;
  if (shown === Infinity) return [];
  const seen = Number.isNaN(shown)
    ? 'No log has enough cornering'
    : `The car corners at up to ${accelerationText(shown)} in the logs`;
  return [
    `${missingFriction(car)}. ${seen}. ${what}, ${car.vehicle.mu_clip.toFixed(2)}. Do not plan speeds with it: use \`slipx-id pace\`.`,
  ];
}
