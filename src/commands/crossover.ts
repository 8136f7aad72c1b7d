import {Args, Flags} from '@oclif/core';
import {BaseCommand, forceFlag} from './support/base.js';
import {quantityFlag} from './support/flags.js';
import {labelLine, printable, wrap} from './support/terminal.js';

export default class Crossover extends BaseCommand {
  static override summary =
    'Find how hard a car can corner before the bicycle model (L1) differs from the double-track model (L2)';
  static override description =
    "Sweeps the steering angle for every model tier, with an open differential and with the car's own, and writes crossover.svg, crossover.csv and crossover.json.";
  static override examples = [
    {description: "At SlipX's 5 m/s", command: '<%= config.bin %> crossover fitted_car --out crossover'},
    {description: 'At the speed that you race at', command: '<%= config.bin %> crossover fitted_car --speed 3.5'},
  ];
  static override args = {
    car: Args.string({description: 'A SlipX car directory, or the name of a set in the registry', required: true}),
  };
  static override flags = {
    speed: quantityFlag({description: 'The set speed in m/s (5 unless given)', range: [0.1, 40], unit: 'm/s'}),
    out: Flags.string({description: 'The folder to write', default: 'crossover'}),
    force: forceFlag,
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Crossover);
    const {writeCrossover} = await import('../workflows/crossover.js');
    const result = await writeCrossover({car: args.car, out: flags.out, speed: flags.speed, force: flags.force});
    const {car, limits, provisional} = result;
    const lines = [
      labelLine(result, `${car} at ${result.speed} m/s`),
      ...limits.map(({summary}) => wrap(summary, '  ')),
      ...(provisional.length > 0 ? [wrap(`This depends on provisional values: ${provisional.join(', ')}.`, '  ')] : []),
      `The plot and its points are in ${result.out}`,
    ];
    this.log(printable(lines.join('\n')));
    return result;
  }
}
