import type {Interfaces} from '@oclif/core';
import {Refusal} from '../../domain/refusal.js';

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
