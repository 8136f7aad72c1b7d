import {Errors, Flags, type Interfaces} from '@oclif/core';
import {Refusal} from '../../domain/refusal.js';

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

/** The ranges of the nominal geometry, which turn away centimetres and millimetres. */
export const WHEEL_RADIUS = {range: [0.005, 1], unit: 'metres', helpValue: 'METRES'} as const;
export const WHEEL_SEPARATION = {range: [0.03, 4], unit: 'metres', helpValue: 'METRES'} as const;

/** After a flag, `skid-steer` no longer names the robot's command, and the car's would take it for a file. */
export function refuseLateSkidSteer(command: string, words: readonly string[], flags: Interfaces.FlagInput): void {
  const isValue = (index: number): boolean => flags[words[index - 1]?.replace(/^--/, '')]?.type === 'option';
  if (!words.some((word, index) => /^skid[-_]steer$/.test(word) && !isValue(index))) return;
  throw new Refusal(
    'usage',
    `skid-steer must come straight after ${command}.`,
    `Begin with: slipx-id ${command} skid-steer`,
  );
}

export const registryFlag = Flags.string({
  description: 'The folder of another registry than the shipped one',
  helpValue: 'DIR',
});

export const setQueryFlags = {
  car: Flags.string({description: "A part of the car's name, or of the team's"}),
  compound: Flags.string({description: 'A part of the tyre compound'}),
  surface: Flags.string({description: 'A part of the surface'}),
  registry: registryFlag,
};
