import {Args, Flags} from '@oclif/core';
import {nodeHost} from '../node/host.js';
import {BaseCommand} from './support/base.js';
import {carJson, formatCar} from './support/print-car.js';

export default class Show extends BaseCommand {
  static override summary = 'Print a car: its label, each value with its error bar, and where it came from';
  static override examples = [
    {description: 'A car that you fitted', command: '<%= config.bin %> show fitted_car'},
    {description: 'Every value of a set in the registry', command: '<%= config.bin %> show reference --all'},
  ];
  static override args = {
    car: Args.string({description: 'A SlipX car directory, or the name of a set in the registry', required: true}),
  };
  static override flags = {
    all: Flags.boolean({description: "Also print the sensors' calibration, the settings and every finding"}),
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Show);
    const {openCar} = await import('../documents/open-car.js');
    const car = openCar(nodeHost, args.car);
    this.log(formatCar(car, flags.all));
    return carJson(car);
  }
}
