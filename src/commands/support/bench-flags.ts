import {Flags, type Interfaces} from '@oclif/core';
import {parseQuantity} from '../../documents/typed-quantity.js';
import {HOUSEHOLD_TOOLS, READINGS, READING_NAMES, type BenchReading, flagName} from '../../domain/bench-readings.js';
import type {CarAnswers} from '../../workflows/init.js';

/** A tool that is this many times worse than a household one was more likely given in another unit. */
const WORST_TOOL = 20;

type Quantity = BenchReading & {name: string; flag: string};

const READING_FLAGS: Quantity[] = READING_NAMES.map(name => ({...READINGS[name], name, flag: flagName(name)}));

const TOOL_FLAGS: Quantity[] = Object.entries(HOUSEHOLD_TOOLS).map(([name, {stddev, unit}]) => ({
  name,
  flag: `${name}-stddev`,
  meaning: `The error of one reading of the ${name}, if not ${stddev}`,
  unit,
  range: [0, WORST_TOOL * stddev],
}));

export const benchFlags: Record<string, Interfaces.OptionFlag<string | undefined>> = Object.fromEntries(
  [...READING_FLAGS, ...TOOL_FLAGS].map(({flag, meaning, unit}) => [
    flag,
    Flags.string({description: meaning, helpValue: `<${unit || 'count'}>`, helpGroup: 'BENCH'}),
  ]),
);

export function readingsFrom(flags: Record<string, unknown>): Pick<CarAnswers, 'readings' | 'tools'> {
  const parsed = (quantities: Quantity[]): Record<string, number> =>
    Object.fromEntries(
      quantities.flatMap(quantity => {
        const text = flags[quantity.flag];
        return typeof text === 'string' ? [[quantity.name, parseQuantity(text, quantity, `--${quantity.flag}`)]] : [];
      }),
    );
  return {readings: parsed(READING_FLAGS), tools: parsed(TOOL_FLAGS)};
}
