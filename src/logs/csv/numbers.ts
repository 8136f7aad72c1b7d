export type DecimalMark = '.' | ',';

const MISSING =
  /^(|[-+]?nan|-?nan\(ind\)|n\/?a|#n\/a|<na>|null|none|[-–—]+|[-+]?inf(inity)?|#(div\/0|num|value|ref|name)[!?])$/i;
const NUMBER = /^[-+]?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?$/i;
const GROUPED = {'.': /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/, ',': /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/};
/** Such as 1,234: a thousand and more in one country, and little over one in the next. */
const TWO_READINGS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

export const isMissing = (cell: string): boolean => MISSING.test(cell.trim());

/** A number without what spreadsheets and typists put around it, or undefined where the cell is none. */
export function bareNumber(cell: string): string | undefined {
  const text = cell
    .trim()
    .replace(/[\uff01-\uff5e]/g, wide => wide.normalize('NFKC'))
    .replace(/^'|^="(.*)"$/, '$1')
    .replace(/[−–]/g, '-')
    .replace(/(?<=\d)[ \u00a0\u202f\u2009'’](?=\d{3}(\D|$))/g, '')
    .replace(/^\((.*)\)$|^([\d.,]+)-$/, '-$1$2');
  return NUMBER.test(text) ? text : undefined;
}

export const hasTwoReadings = (number: string): boolean => TWO_READINGS.test(number);

/** The decimal mark that a number shows its writer to use, if it shows one. */
export function markShownBy(number: string): DecimalMark | undefined {
  if (hasTwoReadings(number)) return undefined;
  if (GROUPED[','].test(number)) return '.';
  if (GROUPED['.'].test(number)) return ',';
  return number.includes(',') ? ',' : number.includes('.') ? '.' : undefined;
}

/** NaN where the marks make no number. */
export function parseNumber(number: string, mark: DecimalMark): number {
  const group = mark === '.' ? ',' : '.';
  const digits = GROUPED[group].test(number) ? number.replaceAll(group, '') : number;
  return Number(digits.replace(',', '.'));
}
