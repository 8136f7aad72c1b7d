// What people mean by what they type.

/** Case, spaces, hyphens and underscores do not tell keys or choices apart. */
const fold = (word: string): string =>
  word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+|\.$/g, '');

export function matchWord(word: string, known: readonly string[]): string | undefined {
  return known.includes(word) ? word : known.find(candidate => fold(candidate) === fold(word));
}

/** Insertions, deletions, substitutions and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const table = [Array.from({length: b.length + 1}, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? table[i - 2][j - 2] + 1 : Infinity;
      row[j] = Math.min(
        table[i - 1][j] + 1,
        row[j - 1] + 1,
        table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        swapped,
      );
    }
    table.push(row);
  }
  return table[a.length][b.length];
}

const LONGEST_WORD = 100;

/** The known word that a misspelt one most likely means, if any is close. */
export function closestWord(word: string, known: readonly string[]): string | undefined {
  const typed = fold(word).slice(0, LONGEST_WORD);
  const ranked = known
    .map(candidate => ({candidate, distance: editDistance(typed, fold(candidate))}))
    .sort((a, b) => a.distance - b.distance);
  if (ranked[0]?.distance <= Math.max(1, Math.round(typed.length / 3))) return ranked[0].candidate;
  const overlaps = (other: string): boolean =>
    Math.min(typed.length, other.length) >= 3 && (typed.includes(other) || other.includes(typed));
  return ranked.find(({candidate}) => overlaps(fold(candidate)))?.candidate;
}

export interface TypedNumber {
  /** Two for "1,234", whose comma may mark decimals or thousands. */
  readings: number[];
  unit: string;
}

/** "3,74", "1e-5", "−0.2", "4 614" or "3.74 kg". */
export function parseTypedNumber(text: string): TypedNumber | undefined {
  const plain = text
    .replace(/[\uFF0B-\uFF19]/g, wide => wide.normalize('NFKC'))
    .trim()
    .replace(/[−–]/g, '-')
    .replace(/(?<=\d)[\s_'’](?=\d{3}(?!\d))/g, '');
  const [, digits, unit] = /^([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)\s*([\p{L}°%].*)?$/iu.exec(plain) ?? [];
  if (digits === undefined) return undefined;
  const decimal = Number(digits.replace(',', '.'));
  const mayBeThousands = /^[-+]?[1-9]\d{0,2},\d{3}$/.test(digits);
  return {readings: mayBeThousands ? [decimal, Number(digits.replace(',', ''))] : [decimal], unit: unit ?? ''};
}

/** "kg m^2" is "kg·m²". */
export function isSameUnit(a: string, b: string): boolean {
  const plain = (unit: string): string =>
    unit
      .normalize('NFKC')
      .replace(/[\s·*^.]/g, '')
      .toLowerCase();
  return plain(a) === plain(b);
}

export interface OtherUnit {
  symbol: string;
  name: string;
  /** Its size in the unit that we use. */
  size: number;
}

/** What people use in place of each of our units. */
export const OTHER_UNITS: Readonly<Record<string, readonly OtherUnit[]>> = {
  kg: [{symbol: 'g', name: 'grams', size: 1e-3}],
  m: [
    {symbol: 'mm', name: 'millimetres', size: 1e-3},
    {symbol: 'cm', name: 'centimetres', size: 1e-2},
  ],
  s: [{symbol: 'ms', name: 'milliseconds', size: 1e-3}],
  rad: [{symbol: 'deg', name: 'degrees', size: Math.PI / 180}],
  'rad/s': [{symbol: 'deg/s', name: 'degrees per second', size: Math.PI / 180}],
  'A·h': [{symbol: 'mAh', name: 'milliamp-hours', size: 1e-3}],
};

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** Every day that a typed date can mean, as year-month-day: two for 01/02/2026, none for what is no date. */
export function dateReadings(text: string): string[] {
  const day = text.trim().replace(/(?:T|,?\s+)\d{1,2}:\d\d.*$/, '');
  const parts = day.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3').split(/[-/.,\s]+/);
  if (parts.length !== 3) return [];
  const named = parts.map(part => MONTHS.indexOf(part.slice(0, 3).toLowerCase()) + 1);
  const [a, b, c] = parts.map((part, i) => named[i] || parseInt(part, 10));
  const dayFirst = named[0] ? [] : [[c, b, a]];
  const monthFirst = named[1] || (!named[0] && day.includes('.')) ? [] : [[c, a, b]];
  const readings = (parts[0].length === 4 && !named[0] ? [[a, b, c]] : [...dayFirst, ...monthFirst]).flatMap(
    ([y, m, d]) => {
      const date = new Date(Date.UTC(y, m - 1, d));
      const exists = y >= 1000 && y <= 9999 && date.getUTCMonth() === m - 1 && date.getUTCDate() === d;
      return exists ? [date.toISOString().slice(0, 10)] : [];
    },
  );
  return [...new Set(readings)];
}
