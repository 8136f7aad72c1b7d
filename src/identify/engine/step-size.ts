import type {Vehicle} from '../../domain/vehicle.js';
import {Limit} from '../../model/batch/layout.js';
import {fastestModes} from '../../model/step-size.js';
import type {Window} from '../data/window.js';

/** Seconds. Few sizes, so that a small move of the parameters seldom changes a window's. */
const STEPS = [0.02, 0.0133, 0.01, 0.0067, 0.005, 0.0033];
/** Time constants per step. RK4 is stable up to 2.78, and exact in a steady state at any stable step. */
const REACH = {stable: 2, accurate: 0.9};
/** Seconds beyond the scored span that a negative latency can ask for. */
const LONGEST_OVERRUN = 0.35;

/** The longest step that is stable, or accurate too where the window has transients and the fit is near its end. */
export function stepFor(window: Window, vehicle: Vehicle, polishing: boolean): number {
  const {lag, swing, servo} = fastestModes(vehicle, window.topSpeed);
  const {scrub} = fastestModes({...vehicle, v_eps: window.speedFloor}, 0);
  const stable = REACH.stable / Math.max(lag, swing, scrub, servo / 2);
  const wanted = polishing && !window.steady ? Math.min(stable, REACH.accurate / swing, STEPS[1]) : stable;
  const shortest = (window.to + LONGEST_OVERRUN - window.start) / (Limit.Steps - 3);
  return Math.max(STEPS.find(step => step <= wanted) ?? wanted, shortest);
}
