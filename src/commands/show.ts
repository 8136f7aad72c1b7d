import {nodeHost} from '../node/host.js';
import {BaseCommand, example} from './support/base.js';
import {allFlag, slipxCarArgument} from './support/flags.js';
import {carJson, formatCar} from './support/print-car.js';

export default class Show extends BaseCommand {
  static override summary = 'Print a car: its label, each value with its error bar, and where it came from';
  static override examples = [
    example('A car that you fitted', 'show fitted_car'),
    example('Every value of a set in the registry', 'show reference --all'),
  ];
  static override args = {car: slipxCarArgument};
  static override flags = {all: allFlag};

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Show);
    const {openCar} = await import('../documents/open-car.js');
    const car = openCar(nodeHost, args.car);
    this.log(formatCar(car, flags.all));
    return carJson(car);
  }
}
