import {Args, Errors, Flags, type Interfaces} from '@oclif/core';
import {Refusal} from '../../domain/refusal.js';
import {isSessionFile} from '../../host/paths.js';
import {nodeHost} from '../../node/host.js';

interface Range {
  /** Both ends are allowed. */
  range: readonly [number, number];
  unit: string;
  /** `5%` is then 0.05. */
  takesPercent?: boolean;
}

/** A number within a range, so that a value in the wrong unit is refused. A decimal comma is as good as a point. */
export const quantityFlag = Flags.custom<number, Range & Record<string, unknown>>({
  helpValue: 'NUMBER',
  async parse(text, _, {range: [least, most], unit, takesPercent}) {
    const plain = text.trim().replace(',', '.') || 'NaN';
    const value = takesPercent && plain.endsWith('%') ? Number(plain.slice(0, -1)) / 100 : Number(plain);
    if (value >= least && value <= most) return value;
    throw new Errors.CLIError(`Expected a number from ${least} to ${most}${unit && ` ${unit}`}, and got "${text}".`);
  },
});

/** One value for each use of the flag, so that it does not swallow the log's name after it. */
export const repeatableFlag = Flags.custom<string>({multiple: true, multipleNonGreedy: true});

export const seedFlag = Flags.integer({description: 'The same seed gives the same log', default: 1, min: 0});

export const jobsFlag = (description: string, helpValue?: string): Interfaces.OptionFlag<number | undefined> =>
  Flags.integer({description, helpValue, min: 1, max: 256});

export const allFlag = Flags.boolean({
  description: "Also print the sensors' calibration, the settings and every finding",
});

export const BALLAST = {range: [0, 10], unit: 'kg'} as const;

/** The ranges of the nominal geometry, which turn away centimetres and millimetres. */
export const WHEEL_RADIUS = {range: [0.005, 1], unit: 'metres', helpValue: 'METRES'} as const;
export const WHEEL_SEPARATION = {range: [0.03, 4], unit: 'metres', helpValue: 'METRES'} as const;

/** After a flag, `skid-steer` no longer names the robot's command, and the car's would take it for a file. */
export function refuseLateSkidSteer(command: string, words: readonly string[], flags: Interfaces.FlagInput): void {
  const isValue = (index: number): boolean => flags[words[index - 1]?.replace(/^--/, '')]?.type === 'option';
  if (!words.some((word, index) => /^skid[-_]steer$/.test(word) && !isValue(index))) return;
  throw new Refusal(
    'usage',
    `skid-steer must come directly after ${command}.`,
    `Begin with: slipx-id ${command} skid-steer`,
  );
}

export const registryFlag = Flags.string({
  description: 'A registry folder to use instead of the built-in registry',
  helpValue: 'DIR',
});

export const setQueryFlags = {
  car: Flags.string({description: "A part of the car's name, or of the team's"}),
  compound: Flags.string({description: 'A part of the tyre compound'}),
  surface: Flags.string({description: 'A part of the surface'}),
  registry: registryFlag,
};

/** For every command that states limits to drive on. */
export const cautionFlags = {
  margin: quantityFlag({
    description: "The share of the car's limits to use: 0.9 gives a 10% safety margin (default: 1)",
    range: [0.3, 1],
    unit: 'as a share, such as 0.9',
    helpValue: 'SHARE',
  }),
  'best-guess': Flags.boolean({description: 'Use the best guess for each limit, even if no log shows it'}),
  'v-max': quantityFlag({
    description: 'The top speed in m/s, in place of the highest that the logs reach',
    range: [0.5, 40],
    unit: 'm/s',
  }),
};

export const carArgument = Args.string({
  description: 'A car directory, or the name of a set in the registry',
  required: true,
});

export const slipxCarArgument = Args.string({
  description: 'A SlipX car directory, or the name of a set in the registry',
  required: true,
});

/** Every command takes a session this way. Where `--car` has no other meaning, it is another spelling. */
export const sessionFlag = (
  what: string,
  options: {aliases?: string[]; exclusive?: string[]} = {},
): Interfaces.OptionFlag<string | undefined> =>
  Flags.string({description: `A session file: ${what}`, helpValue: 'FILE', ...options});

/** A session may also stand among the logs. */
export function sessionAmong(files: readonly string[], flag?: string): {session?: string; logs: string[]} {
  const named = files.filter(file => isSessionFile(nodeHost, file));
  const [session, second] = [...named, ...(flag === undefined ? [] : [flag])];
  if (second !== undefined) throw new Refusal('usage', `Both ${session} and ${second} are session files.`, 'Give one.');
  return {session, logs: files.filter(file => !named.includes(file))};
}
