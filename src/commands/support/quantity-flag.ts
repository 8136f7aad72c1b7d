import {Errors, Flags} from '@oclif/core';

interface Range {
  /** Both ends are allowed. */
  range: readonly [number, number];
  unit: string;
}

/** A number within a range, so that a value in the wrong unit is refused. A decimal comma is as good as a point. */
export const quantityFlag = Flags.custom<number, Range & Record<string, unknown>>({
  helpValue: 'NUMBER',
  async parse(text, _, {range: [least, most], unit}) {
    const value = text.trim() === '' ? NaN : Number(text.replace(',', '.'));
    if (value >= least && value <= most) return value;
    throw new Errors.CLIError(`Expected a number from ${least} to ${most}${unit && ` ${unit}`}, and got "${text}".`);
  },
});
