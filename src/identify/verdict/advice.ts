import type {Estimate} from '../../domain/estimate.js';
import type {NextStep} from '../../domain/identification.js';
import {MANOEUVRES, type ManoeuvreName} from '../../domain/manoeuvre.js';
import {type Parameter, PARAMETERS} from '../../domain/parameters.js';

const HOW: Record<ManoeuvreName, string> = {
  skidpad: 'Drive a skidpad: steady circles both ways, at several speeds up to about 3 m/s on a 2 m radius.',
  'step-steer': 'Drive step-steer: change the steering suddenly and hold it, both ways, at several speeds.',
  'ramp-steer': 'Drive ramp-steer: at a steady speed, increase the steering slowly until the car slides.',
  'circle-to-slip':
    'Drive circle-to-slip: hold the steering and speed up until the car slides. Repeat with ballast (added mass).',
  launch: 'Drive launch: full throttle from a stop on a straight, then brake hard.',
  coastdown: 'Drive coastdown: reach a high speed on a straight, then let the car roll with no throttle.',
  laps: 'Drive laps.',
};

/** For a manoeuvre that was driven, and left values open. */
const FURTHER: Partial<Record<ManoeuvreName, string>> = {
  skidpad: 'Drive the skidpad again: for longer, both ways, over a wider range of speeds.',
  'step-steer':
    'Drive step-steer again, with more and larger steps. A fast servo reaches its rate limit only in a step from full left to full right.',
  'ramp-steer': 'Drive ramp-steer several more times, and keep increasing the steering after the car starts to slide.',
  'circle-to-slip': 'Drive circle-to-slip again until the car slides, with and without 20% added mass.',
  launch:
    'Drive launch again, harder and to a higher speed. If the tyres slip before the motor reaches its limits, the fit can only give minimum values for them.',
  coastdown: 'Drive coastdown again, from a higher speed and for longer.',
};

/** One sentence on what would determine a parameter. */
export function remedyFor({name, group, manoeuvre}: Parameter): string {
  if (group === 'bench') return `Measure it, and give ${name} under car.bench in the session.`;
  if (name === 'k_mu') return 'Drive circle-to-slip with and without ballast (added mass).';
  if (manoeuvre) return `Drive ${manoeuvre}.`;
  return group === 'setting'
    ? `If you know it, give ${name} under fixed in the session.`
    : 'Record more driving, with different manoeuvres.';
}

/** The bench first, since its error reaches every value, and then the manoeuvres. */
export function nextSteps(estimates: Record<string, Estimate>, driven: readonly ManoeuvreName[]): NextStep[] {
  const open = PARAMETERS.filter(({name}) => estimates[name]?.label === 'provisional');
  const namesOf = (wanted: (entry: Parameter) => boolean): string[] => open.filter(wanted).map(({name}) => name);
  return [
    {
      advice: 'Weigh and measure the car: `slipx-id init` shows how.',
      parameters: namesOf(({group, spread}) => group === 'bench' && spread > 0),
    },
    ...MANOEUVRES.map(manoeuvre => ({
      manoeuvre,
      advice: (driven.includes(manoeuvre) && FURTHER[manoeuvre]) || HOW[manoeuvre],
      parameters: namesOf(entry => entry.manoeuvre === manoeuvre && entry.group !== 'bench'),
    })),
  ].filter(step => step.parameters.length > 0);
}
