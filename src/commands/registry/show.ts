import {Args} from '@oclif/core';
import {BaseCommand, example} from '../support/base.js';
import {allFlag, setQueryFlags} from '../support/flags.js';
import {carJson, formatCar} from '../support/print-car.js';
import {kindText, validationText} from '../support/print-validation.js';
import {formatTable, sections} from '../support/terminal.js';

export default class RegistryShow extends BaseCommand {
  static override summary = 'Print one set of the registry, with its scores on held-out runs';
  static override examples = [
    example('By its name, or its car', 'registry show ini_f1tenth'),
    example('The only set that matches', 'registry show --compound sponge --surface carpet'),
  ];
  static override args = {set: Args.string({description: "The set's name, or its car's", ignoreStdin: true})};
  static override flags = {...setQueryFlags, all: allFlag};

  async run(): Promise<object> {
    const {args, flags} = await this.parse(RegistryShow);
    const {findOneSet, summarise} = await import('../../workflows/registry-list.js');
    const entry = findOneSet(args.set, flags);
    const set = summarise(entry);
    const rows = [
      ['Name', set.name],
      ['Kind', kindText(set)],
      ['Held-out runs', entry.scores?.summary ?? validationText(set)],
      ...(set.logs_url ? [['Logs', set.logs_url]] : []),
      ['Folder', set.directory],
    ];
    this.log(sections(formatCar(entry.car, flags.all), ['In the registry', formatTable(rows)]));
    return {set, ...carJson(entry.car)};
  }
}
