/** Stands where there is no number, so that nobody reads a 0. */
export const NO_NUMBER = '–';

export function percent(fraction: number, decimals = 1): string {
  return Number.isFinite(fraction) ? `${(100 * fraction).toFixed(decimals)}%` : NO_NUMBER;
}

/** A pure number's unit is written `1` in files, and not at all for a reader. */
export function unitText(unit: string): string {
  return unit === '1' ? '' : unit;
}

/** The space does not break, so that a number keeps its unit. */
export function quantity(number: string, unit = ''): string {
  return unitText(unit) ? `${number}\u00a0${unit}` : number;
}

export function titleWithUnit(title: string, unit = ''): string {
  return unitText(unit) ? `${title} (${unit})` : title;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** In a radian. */
export const DEGREES = 180 / Math.PI;
