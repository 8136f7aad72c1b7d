// Numbers as spreadsheets and people write them, with either decimal mark.
import {NumberParser} from '@internationalized/number';

export type DecimalMark = '.' | ',';

const formWith = (mark: string, group: string): RegExp =>
  new RegExp(
    `^[-+]?((\\d+([${mark}]\\d*)?|[${mark}]\\d+)(e[-+]?\\d+)?|[1-9]\\d{0,2}([${group}]\\d{3})+([${mark}]\\d*)?)$`,
    'i',
  );
const WRITERS = {
  '.': {group: ',', form: formWith('.', ','), parser: new NumberParser('en-US')},
  ',': {group: '.', form: formWith(',', '.'), parser: new NumberParser('de-DE')},
};

export interface WrittenNumber {
  digits: string;
  /** Those under which it is a number: none for 12, one for 1.5, and both for 1,234, which has two readings. */
  marks: DecimalMark[];
}

/** Without what spreadsheets and typists put in and around it. Undefined where the text is no number. */
export function writtenNumber(text: string): WrittenNumber | undefined {
  const digits = text
    .trim()
    .replace(/[\uff01-\uff5e]/g, wide => wide.normalize('NFKC'))
    .replace(/^'|^="(.*)"$/, '$1')
    .replace(/[−–]/g, '-')
    .replace(/(?<=\d)[\s_'’](?=\d{3}(?!\d))/g, '')
    .replace(/^\((.*)\)$|^([\d.,]+)-$/, '-$1$2');
  const marks = (['.', ','] as const).filter(mark => WRITERS[mark].form.test(digits));
  return marks.length > 0 ? {digits, marks: /[.,]/.test(digits) ? marks : []} : undefined;
}

/** The library takes 20 µs, which is too long for every cell of a log, and only thousands need it. */
export function parseNumber(digits: string, mark: DecimalMark = '.'): number {
  const {group, parser} = WRITERS[mark];
  return digits.includes(group) ? parser.parse(digits) : Number(digits.replace(',', '.'));
}

export interface TypedNumber {
  /** Two for "1,234", whose comma may mark decimals or thousands. */
  readings: number[];
  unit: string;
}

/** "3,74", "1e-5", "−0.2", "4 614" or "3.74 kg". A single point marks decimals. */
export function parseTypedNumber(text: string): TypedNumber | undefined {
  const at = text.search(/(?!e[-+−]?\d)[\p{L}°%]/iu);
  const number = writtenNumber(at < 0 ? text : text.slice(0, at));
  if (!number) return undefined;
  const {digits, marks} = number;
  const meant = marks.length === 2 && digits.includes(',') ? marks.toReversed() : [marks[0]];
  return {readings: meant.map(mark => parseNumber(digits, mark)), unit: at < 0 ? '' : text.slice(at).trim()};
}
