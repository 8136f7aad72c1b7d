import {Flags, type Interfaces} from '@oclif/core';
import {parseQuantity} from '../../documents/typed-quantity.js';
import {HOUSEHOLD_TOOLS, READINGS, READING_NAMES, type BenchReading, flagName} from '../../domain/bench-readings.js';
import type {CarAnswers} from '../../workflows/init.js';

/** A tool that is this many times worse than a household one was more likely given in another unit. */
const WORST_TOOL = 20;

type Quantities = Record<string, BenchReading & {flag: string}>;

const READING_FLAGS: Quantities = Object.fromEntries(
  READING_NAMES.map(name => [name, {...READINGS[name], flag: flagName(name)}]),
);

const TOOL_FLAGS: Quantities = Object.fromEntries(
  Object.entries(HOUSEHOLD_TOOLS).map(([tool, {stddev, unit}]) => [
    tool,
    {
      flag: `${tool}-stddev`,
      meaning: `The error of one reading of the ${tool}, if not ${stddev}`,
      unit,
      range: [0, WORST_TOOL * stddev],
    },
  ]),
);

export const benchFlags: Record<string, Interfaces.OptionFlag<string | undefined>> = Object.fromEntries(
  [...Object.values(READING_FLAGS), ...Object.values(TOOL_FLAGS)].map(({flag, meaning, unit}) => [
    flag,
    Flags.string({description: meaning, helpValue: `<${unit || 'count'}>`, helpGroup: 'BENCH'}),
  ]),
);

export function readingsFrom(flags: Record<string, unknown>): Pick<CarAnswers, 'readings' | 'tools'> {
  const parsed = (quantities: Quantities): Record<string, number> =>
    Object.fromEntries(
      Object.entries(quantities).flatMap(([name, quantity]) => {
        const text = flags[quantity.flag];
        return typeof text === 'string' ? [[name, parseQuantity(text, quantity, `--${quantity.flag}`)]] : [];
      }),
    );
  return {readings: parsed(READING_FLAGS), tools: parsed(TOOL_FLAGS)};
}
