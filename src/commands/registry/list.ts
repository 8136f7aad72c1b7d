import {BaseCommand, example} from '../support/base.js';
import {setQueryFlags} from '../support/flags.js';
import {kindText, validationText} from '../support/print-validation.js';
import {formatTable} from '../support/terminal.js';

export default class RegistryList extends BaseCommand {
  static override summary = 'List the parameter sets in the registry, by car, compound and surface';
  static override examples = [
    example('Every set', 'registry list'),
    example('Rubber tyres indoors', 'registry list --compound rubber --surface indoor'),
  ];
  static override flags = setQueryFlags;

  async run(): Promise<object> {
    const {flags} = await this.parse(RegistryList);
    const {findSets, summarise} = await import('../../workflows/registry-list.js');
    const sets = findSets(flags).map(summarise);
    const rows = sets.map(set => [set.label, set.name, set.compound, kindText(set), validationText(set)]);
    const header = ['Label', 'Set (team__car__surface)', 'Compound', 'Kind', 'Held-out runs, at worst'];
    this.log(sets.length > 0 ? formatTable([header, ...rows], '') : 'No set matches.');
    return {sets};
  }
}
