import type {Values} from '../../domain/parameters.js';
import {describesTheCar, typicalNoise} from '../../estimator/noise.js';
import {type CarSetup, fitFrom, type Fitted, ROUGH_RULE} from './fitted.js';

/** A start with this many times the grip that the car used may never find a tyre that slides. */
const FAR_ABOVE_GRIP = 1.4;

/** Where the car may have slid on a slippery floor, it is fitted from that grip too, and the likelier fit is kept. */
export async function roughFit(setup: CarSetup, start: Values, leastGrip: number): Promise<Fitted> {
  const first = await fitFrom(setup, start, ROUGH_RULE);
  const maySlide = !describesTheCar(first.noise) || setup.windows.some(({spinning}) => spinning);
  if (!maySlide || start.mu_y0 < FAR_ABOVE_GRIP * leastGrip || !setup.space.names.includes('mu_y0')) return first;
  const second = await fitFrom(setup, {...start, mu_y0: leastGrip, mu_x0: leastGrip}, ROUGH_RULE);
  return misfit(second) < misfit(first) ? second : first;
}

/** The negative log-likelihood, which compares fits that each measured their own noise. */
function misfit({setup: {windows}, noise}: Fitted): number {
  return windows
    .flatMap(({channels}) => channels)
    .reduce((sum, {channel, count}) => sum + count * Math.log(typicalNoise(noise, channel)), 0);
}
