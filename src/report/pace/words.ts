// A pace in words, for the terminal and the page alike.
import type {LimitName} from '../../domain/identification.js';
import type {Circle, Lap} from '../../pace/pace.js';

const LIMITS: Record<LimitName, string> = {
  cornering: 'the grip in corners',
  acceleration: 'the acceleration',
  braking: 'the braking',
  speed: 'the top speed',
};

/** Rounded towards safety: a speed down, and a time up. */
export const speedText = (speed: number): string => (Math.floor(100 * speed + 1e-9) / 100).toFixed(2);
const secondsText = (seconds: number): string => (Math.ceil(100 * seconds - 1e-9) / 100).toFixed(2);

/** Empty where both ends are the same. */
export function rangeText(range: Circle['range'], text: (value: number) => string): string {
  const [low, high] = range?.map(text) ?? [];
  return low === high ? '' : `${low} to ${high}`;
}

function details({range, as_fitted: asFitted}: Lap | Circle, text: (value: number) => string, unit: string): string {
  const allowed = rangeText(range, text);
  return (
    (allowed && ` The error bars allow ${allowed} ${unit}.`) +
    (asFitted === undefined ? '' : ` As fitted: ${text(asFitted)} ${unit}.`)
  );
}

export function circleSentence(circle: Circle): string {
  const {speed, radius, limited_by: limit, by_grip: byGrip} = circle;
  const more =
    byGrip === undefined ? '' : ` The grip alone would allow ${speedText(byGrip)} m/s, but no log goes so fast.`;
  return `${speedText(speed)} m/s on a radius of ${radius} m, limited by the ${limit}.${details(circle, speedText, 'm/s')}${more}`;
}

export function lapSentence(lap: Lap): string {
  const speeds = `${rangeText([lap.slowest, lap.fastest], speedText) || speedText(lap.slowest)} m/s`;
  return `A lap of ${lap.length.toFixed(1)} m takes ${secondsText(lap.lap_time)} s, at ${speeds}.${details(lap, secondsText, 's')}`;
}

export function unknownSentences({unknowns}: Lap): string[] {
  return unknowns.map(
    ({limit, could_gain: gain, advice}) =>
      `If the logs showed the real limit of ${LIMITS[limit]}, the lap might be about ${gain.toFixed(gain < 1 ? 2 : 1)} s faster. ${advice}`,
  );
}

/** A table's heading and rows. A column that would be empty is left out. */
export function circleTable(circles: readonly Circle[]): string[][] {
  const columns = [
    ['Radius (m)', ...circles.map(({radius}) => String(radius))],
    ['Speed (m/s)', ...circles.map(({speed}) => speedText(speed))],
    ['Error bars allow (m/s)', ...circles.map(({range}) => rangeText(range, speedText))],
    ['As fitted (m/s)', ...circles.map(({as_fitted: speed}) => (speed === undefined ? '' : speedText(speed)))],
    ['Limited by', ...circles.map(circle => circle.limited_by)],
    [
      'Grip alone would allow (m/s)',
      ...circles.map(({by_grip: speed}) => (speed === undefined ? '' : speedText(speed))),
    ],
  ].filter(column => column.slice(1).some(Boolean));
  return (columns[0] ?? []).map((_, row) => columns.map(column => column[row]));
}
