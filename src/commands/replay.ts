import {Args, Flags} from '@oclif/core';
import {tierNamed} from '../model/tiers.js';
import {BaseCommand, example, forceFlag} from './support/base.js';
import {slipxCarArgument} from './support/flags.js';
import {formatFindings} from './support/print-findings.js';
import {labelLine} from './support/terminal.js';

export default class Replay extends BaseCommand {
  static override summary = 'Drive a car open loop along recorded steering and speed';
  static override description =
    'The steering goes through the fitted calibration and delay. The trace has a row for each input row.';
  static override examples = [
    example('A table of the motion', 'replay fitted_car inputs.csv --out trace.csv'),
    example('A bag for Foxglove or Rerun', 'replay fitted_car inputs.csv --out trace.mcap'),
    example('An animation of the bicycle model', 'replay fitted_car inputs.csv --tier L1 --out lap.svg'),
  ];
  static override args = {
    car: slipxCarArgument,
    inputs: Args.string({description: 'A CSV of time (s), steer (the command) and speed (m/s)', required: true}),
  };
  static override flags = {
    out: Flags.string({description: 'The trace: a .csv, an .mcap or an animated .svg', default: 'trace.csv'}),
    tier: Flags.string({description: 'The model: L0, L1 or L2', default: 'L2'}),
    force: forceFlag,
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Replay);
    const {replayFile} = await import('../workflows/replay.js');
    const result = await replayFile({...args, ...flags, tier: tierNamed(flags.tier)});
    const {car, tier, seconds, rows, out, findings} = result;
    this.log(labelLine(result, `${car} at ${tier}`));
    this.log(`Replayed ${seconds.toFixed(1)} s (${rows} rows) into ${out}`);
    this.log(`Trajectory hash ${result.trajectory_hash}`);
    if (findings.length > 0) this.note(formatFindings(findings));
    return result;
  }
}
