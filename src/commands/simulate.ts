import {Args, Flags} from '@oclif/core';
import {accelerationText, significant} from '../domain/estimate.js';
import {MANOEUVRES} from '../domain/manoeuvre.js';
import {Refusal} from '../domain/refusal.js';
import {GRAVITY} from '../domain/vehicle.js';
import {BaseCommand, forceFlag} from './support/base.js';
import {BALLAST, quantityFlag, refuseLateSkidSteer, repeatableFlag, seedFlag} from './support/flags.js';
import {formatTable} from './support/terminal.js';

function assignment(text: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name) return [name, value];
  throw new Refusal('usage', `--set ${text} gives no value.`, 'Write it as --set imu.rate=100.');
}

export default class Simulate extends BaseCommand {
  static override summary = 'Drive a simulated car through a manoeuvre, and record its sensors';
  static override description =
    'The log has the stock F1TENTH topics and their imperfections, and is marked as simulated. It also holds the true values, which a fit does not read.';
  static override examples = [
    '<%= config.bin %> simulate skidpad --out skidpad.mcap',
    '<%= config.bin %> simulate step-steer --car my-car --set imu.rate=200 --seed 7 --out steps.csv',
    '<%= config.bin %> simulate my-chirp.yaml --fault gyro:bias=0.05@12 --fault pose:dropout@8..9.5',
    '<%= config.bin %> simulate --settings',
  ];

  static override args = {
    manoeuvre: Args.string({description: `${MANOEUVRES.join(', ')}, or a YAML file with a schedule of your own`}),
  };

  static override flags = {
    car: Flags.string({description: 'A car directory or a registry name (default: a stock car)'}),
    out: Flags.string({description: 'The log to write, ending in .mcap or .csv (default: simulated.mcap)'}),
    seed: seedFlag,
    set: repeatableFlag({
      description: 'Change a setting of the car, a sensor or the manoeuvre',
      helpValue: 'NAME=VALUE',
    }),
    fault: repeatableFlag({
      description: 'A fault: bias, scale, zero, stale, dropout or status, with its times in seconds',
      helpValue: 'SIGNAL:KIND[=VALUE]@FROM[..TO]',
    }),
    ballast: quantityFlag({...BALLAST, description: 'Kilograms added to the car', helpValue: 'KG'}),
    'open-loop': Flags.boolean({description: 'Command accelerations, with no speed controller'}),
    settings: Flags.boolean({description: 'List the settings with their values, and simulate nothing'}),
    force: forceFlag,
  };

  async run(): Promise<object> {
    refuseLateSkidSteer('simulate', this.argv, Simulate.flags);
    const {args, flags} = await this.parse(Simulate);
    const {listSettings, simulateLog} = await import('../workflows/simulate.js');
    const settings = Object.fromEntries((flags.set ?? []).map(assignment));
    if (flags['open-loop']) settings['drive.control'] = 'open-loop';

    if (flags.settings) {
      const list = listSettings({car: flags.car, settings});
      const shown = (value: number | string): string => (typeof value === 'number' ? significant(value, 5) : value);
      const rows = list.map(({name, value, allowed}) => [name, shown(value), allowed]);
      this.log(formatTable([['Setting', 'Value (SI)', 'Allowed'], ...rows], ''));
      return {settings: list};
    }
    if (args.manoeuvre === undefined)
      throw new Refusal('usage', 'No manoeuvre is given.', `Name one of ${MANOEUVRES.join(', ')}, or a YAML file.`);

    const {out = 'simulated.mcap', fault: faults, ballast: ballastMass} = flags;
    const result = await simulateLog({...flags, manoeuvre: args.manoeuvre, settings, out, faults, ballastMass});
    const reached = `up to ${result.top_speed.toFixed(1)} m/s and ${accelerationText(GRAVITY * result.peak_lateral_g)} in corners`;
    this.log(`Simulated ${result.manoeuvre}: ${result.seconds.toFixed(0)} s, ${reached}, seed ${result.seed}.`);
    this.log(`Wrote ${result.out}`);
    if (result.spun_at !== null)
      this.note(`The car spun at ${result.spun_at.toFixed(1)} s. Lower manoeuvre.pace with --set to avoid that.`);
    return result;
  }
}
