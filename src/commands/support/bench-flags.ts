import {Flags, type Interfaces} from '@oclif/core';
import {parseQuantity} from '../../documents/typed-quantity.js';
import {type BenchReading, flagName, HOUSEHOLD_TOOLS, READINGS} from '../../domain/bench-readings.js';
import {mapRecord} from '../../domain/records.js';
import type {CarAnswers} from '../../workflows/init.js';

/** A tool that is this many times worse than a household one was more likely given in another unit. */
const WORST_TOOL = 20;

const TOOLS = mapRecord(HOUSEHOLD_TOOLS, ({stddev, unit}, name): BenchReading => ({
  meaning: `The error of one reading of the ${name}, if not ${stddev}`,
  unit,
  range: [0, WORST_TOOL * stddev],
}));

const flagOf = (name: string): string => (name in TOOLS ? `${name}-stddev` : flagName(name));

export const benchFlags: Record<string, Interfaces.OptionFlag<string | undefined>> = Object.fromEntries(
  Object.entries({...READINGS, ...TOOLS}).map(([name, {meaning, unit}]) => [
    flagOf(name),
    Flags.string({description: meaning, helpValue: `<${unit || 'count'}>`, helpGroup: 'BENCH'}),
  ]),
);

export function readingsFrom(flags: Record<string, unknown>): Pick<CarAnswers, 'readings' | 'tools'> {
  const parsed = (reading: BenchReading, name: string): number | undefined => {
    const text = flags[flagOf(name)];
    return typeof text === 'string' ? parseQuantity(text, reading, `--${flagOf(name)}`) : undefined;
  };
  return {readings: mapRecord(READINGS, parsed), tools: mapRecord(TOOLS, parsed)};
}
