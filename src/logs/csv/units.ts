import {GRAVITY} from '../../domain/vehicle.js';
import {DEGREE} from '../../signal/planar.js';
import type {TableColumn} from '../log.js';

/** Each unit's size in SI, then its spellings. The first spelling is the one reported. */
const UNITS: [number, string][] = [
  [1, 's sec secs second seconds'],
  [1e-3, 'ms msec millis millisecond milliseconds'],
  [1e-6, 'us µs μs usec micros microsecond microseconds'],
  [1e-9, 'ns nsec nanos nanosecond nanoseconds'],
  [60, 'min minute minutes'],
  [3600, 'h hour hours'],
  [1, 'm metre metres meter meters'],
  [1e-2, 'cm'],
  [1e-3, 'mm'],
  [1e3, 'km'],
  [0.0254, 'in inch inches'],
  [0.3048, 'ft feet'],
  [1, 'rad radian radians'],
  [1e-3, 'mrad'],
  [DEGREE, 'deg ° º degs degree degrees'],
  [1, 'm/s mps m/sec ms-1'],
  [1e-2, 'cm/s'],
  [1e-3, 'mm/s'],
  [1 / 3.6, 'km/h kmh kph kmph km/hr'],
  [0.44704, 'mph mi/h'],
  [0.3048, 'ft/s'],
  [1, 'rad/s radps rad/sec rads-1 radians/s'],
  [1e-3, 'mrad/s'],
  [DEGREE, 'deg/s °/s º/s dps degps deg/sec °/sec degrees/s degrees/sec degrees/second degs-1'],
  [Math.PI / 30, 'rpm 1/min'],
  [1, 'erpm'],
  [1, 'm/s2 mps2 m/s/s m/sec2 ms-2 m/ss'],
  [1e-2, 'cm/s2'],
  [1e-3, 'mm/s2'],
  [0.3048, 'ft/s2'],
  [GRAVITY, 'g'],
  [GRAVITY / 1000, 'mg'],
  [1, 'A amp amps ampere amperes'],
  [1e-3, 'mA'],
  [1, 'V volt volts'],
  [1e-3, 'mV'],
  [1e-2, '% percent'],
  [1, '1 -'],
];

export interface Unit {
  name: string;
  /** Its size in SI. */
  factor: number;
}

const BY_SPELLING = new Map(
  UNITS.flatMap(([factor, spellings]) =>
    spellings.split(' ').map(spelling => [spelling.toLowerCase(), {name: spellings.split(' ')[0], factor}] as const),
  ),
);

/** Longer text is no name with a unit or a path, and would be slow to match. */
export const MAX_NAME_LENGTH = 300;
const BRACKETED = /^(.*\S)\s*[[({]([^[\](){}]+)[\])}]$/s;
const SPELLED_OUT = /^(.*?\S)(?:\s+in\s+|\s*,\s*|\s+\/\s+)(\S.*)$/s;
/** After an underscore or a space, only what can be nothing but a unit: `x_m` is in metres, but `a_g` may be anything. */
const SUFFIX =
  /^(.*?[^\s_])[\s_/]((?:deg|rad|m|mm|cm|km)(?:(?:[_/]|_per_)(?:s|sec|h)[2²]?)?|degrees|dps|degps|radps|mps2?|kmh|kph|mph|°(?:\/s)?)$/s;
const TIME_SUFFIX = /^(t|.*time|.*stamp|elapsed)[\s_/](\w+|µs)$/s;
const ACCELERATION_SUFFIX = /^(a_?[xyz]|.*acc.*)[\s_](g|mg)$/s;

function findUnit(text: string): Unit | undefined {
  const spelling = text
    .toLowerCase()
    .replace(/[\s_]per[\s_]|_/g, '/')
    .replace(/[\s^*·]/g, '');
  return BY_SPELLING.get(spelling.replace('²', '2').replace('⁻', '-').replace('¹', '1'));
}

export const unitsNamed = (...names: string[]): Unit[] => names.map(name => ({name, factor: findUnit(name)!.factor}));

/** Brackets that hold no known unit, as in `W (IMU)` or `velocity[1]`, stay part of the name. */
export function parseHeader(header: string): Omit<TableColumn, 'position'> {
  const text = header.trim().replace(/\s+/g, ' ').toLowerCase();
  if (text.length > MAX_NAME_LENGTH) return {header, name: text};
  for (const pattern of [BRACKETED, SPELLED_OUT, SUFFIX, TIME_SUFFIX, ACCELERATION_SUFFIX]) {
    const [, name, written] = pattern.exec(text) ?? [];
    const unit = written && written !== '1' ? findUnit(written) : undefined;
    if (unit) return {header, name: name.replace(/[\s_]+$/, ''), unit: unit.name};
  }
  return {header, name: text};
}

/** A unit that has a row of its own, under the header. */
export const bareUnit = (cell: string): Unit | undefined => findUnit(cell.trim().replace(/^[[(]|[\])]$/g, ''));

export function inSi(values: Float64Array, unit: string): Float64Array {
  const factor = findUnit(unit)?.factor ?? 1;
  // Dividing by 1000 rounds correctly where multiplying by 0.001 does not.
  const divisor = Math.round(1 / factor);
  return Math.abs(divisor * factor - 1) < 1e-12
    ? values.map(value => value / divisor)
    : values.map(value => value * factor);
}
