import fc from 'fast-check';
import {expect, test} from 'vitest';
import {parseTimestamp} from './dates.js';
import {parseNumber, writtenNumber} from './numbers.js';

test('a number reads back as Intl writes it in any of these countries', () => {
  const marks = {'en-US': '.', 'de-DE': ',', 'fr-FR': ',', 'de-CH': '.', 'sv-SE': ','};
  const property = fc.property(fc.integer(), fc.constantFrom(...Object.keys(marks)), (hundredths, locale) => {
    const number = writtenNumber((hundredths / 100).toLocaleString(locale, {minimumFractionDigits: 2}));
    expect(number.marks).toEqual([marks[locale]]);
    expect(parseNumber(number.digits, marks[locale])).toBe(hundredths / 100);
  });
  fc.assert(property, {seed: 1});
});

test('a time reads back as Date and Intl write it', () => {
  const property = fc.property(fc.integer({min: 1e9, max: 2e9}), seconds => {
    const date = new Date(1000 * seconds);
    const local = locale => parseTimestamp(date.toLocaleString(locale, {timeZone: 'UTC'}));
    const [iso, http] = [date.toISOString(), date.toUTCString()].map(parseTimestamp);
    const readings = [
      iso.dayFirst,
      http.dayFirst,
      local('en-GB').dayFirst,
      local('en-US').monthFirst,
      local('de-DE').monthFirst,
    ];
    expect(readings).toEqual(readings.map(() => seconds));
  });
  fc.assert(property, {seed: 1});
});
