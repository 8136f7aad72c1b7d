import type {ManoeuvreName} from '../domain/manoeuvre.js';
import {type Parameter, PARAMETERS} from '../domain/parameters.js';
import type {WheelSpeed} from '../domain/recording.js';
import type {UndigestedRecording} from './assemble.js';

/** What a fit has a chance of, going by the manoeuvres and signals alone. The fit itself decides. */
export interface Outlook {
  possible: string[];
  lacking: {needs: string; parameters: string[]}[];
}

const ALSO_DETERMINED_BY: Partial<Record<ManoeuvreName, ManoeuvreName[]>> = {
  skidpad: ['circle-to-slip', 'ramp-steer', 'step-steer', 'laps'],
  'circle-to-slip': ['ramp-steer'],
  'ramp-steer': ['circle-to-slip'],
};

/** The kind of wheel speed that each of these parameters calibrates. */
const CALIBRATES: Partial<Record<string, WheelSpeed['kind']>> = {erpm_gain: 'erpm', speed_scale: 'speed'};

function lackOf({name, group}: Parameter, manoeuvre: ManoeuvreName, reading: UndigestedRecording): string | undefined {
  const serving = [manoeuvre, ...(ALSO_DETERMINED_BY[manoeuvre] ?? [])];
  const isSpeedCalibration = name in CALIBRATES;
  if (name === 'k_mu') return 'circle-to-slip at two different masses';
  if (!isSpeedCalibration && !reading.segments.some(segment => serving.includes(segment.manoeuvre))) return manoeuvre;
  const needsForce = group === 'motor' || group === 'resistance' || name === 'c_kappa';
  if (needsForce && !reading.motorCurrent && !reading.accelCommand) return 'the motor current';
  if (!reading.wheelSpeed && (name === 'c_kappa' || (needsForce && !reading.accelCommand))) return 'a wheel speed';
  // The sideways acceleration shows the speed and the sideslip too, though less well.
  const showsMotion = reading.pose ?? (name === 'c_kappa' ? undefined : reading.ay);
  if (!showsMotion && (isSpeedCalibration || /^c_(alpha|kappa)/.test(name))) return 'a pose';
  return undefined;
}

export function outlookFor(reading: UndigestedRecording): Outlook {
  const byLack = new Map<string | undefined, string[]>();
  for (const {manoeuvre, ...entry} of PARAMETERS) {
    const isOtherScale = entry.name in CALIBRATES && CALIBRATES[entry.name] !== reading.wheelSpeed?.kind;
    if (!manoeuvre || isOtherScale || entry.name.endsWith('_rear') || entry.group === 'bench') continue;
    const lack = lackOf(entry, manoeuvre, reading);
    byLack.set(lack, [...(byLack.get(lack) ?? []), entry.name]);
  }
  return {
    possible: byLack.get(undefined) ?? [],
    lacking: [...byLack].flatMap(([needs, parameters]) => (needs ? [{needs, parameters}] : [])),
  };
}

/** Each condition, with the parameters that it gives. */
export const outlookRows = ({possible, lacking}: Outlook): [string, string][] => [
  ['From this log', possible.join(', ')],
  ...lacking.map(({needs, parameters}): [string, string] => [`With ${needs}`, parameters.join(', ')]),
];
