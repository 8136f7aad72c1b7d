import {Flags} from '@oclif/core';
import {BaseCommand, example, forceFlag} from './support/base.js';
import {quantityFlag, slipxCarArgument} from './support/flags.js';
import {labelLine, wrap} from './support/terminal.js';

export default class Crossover extends BaseCommand {
  static override summary =
    'Find how hard a car can corner before the bicycle model (L1) differs from the double-track model (L2)';
  static override description =
    "Sweeps the steering angle for every model tier, with an open differential and with the car's own, and writes crossover.svg, crossover.csv and crossover.json.";
  static override examples = [
    example("At SlipX's 5 m/s", 'crossover fitted_car --out crossover'),
    example('At the speed that you race at', 'crossover fitted_car --speed 3.5'),
  ];
  static override args = {car: slipxCarArgument};
  static override flags = {
    speed: quantityFlag({description: 'The set speed in m/s (5 unless given)', range: [0.1, 40], unit: 'm/s'}),
    out: Flags.string({description: 'The folder to write', default: 'crossover'}),
    force: forceFlag,
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Crossover);
    const {writeCrossover} = await import('../workflows/crossover.js');
    const result = await writeCrossover({...args, ...flags});
    const {car, limits, provisional} = result;
    this.log(labelLine(result, `${car} at ${result.speed} m/s`));
    for (const {summary} of limits) this.log(wrap(summary, '  '));
    if (provisional.length > 0) this.log(wrap(`This depends on provisional values: ${provisional.join(', ')}.`, '  '));
    this.log(`The plot and its points are in ${result.out}`);
    return result;
  }
}
