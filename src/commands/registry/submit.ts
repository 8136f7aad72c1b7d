import {Args, Flags} from '@oclif/core';
import {shellWord} from '../../text/words.js';
import {BaseCommand, example, forceFlag} from '../support/base.js';
import {carHeadline} from '../support/print-car.js';
import {formatTable} from '../support/terminal.js';

export default class RegistrySubmit extends BaseCommand {
  static override summary =
    "Check a car against the registry's requirements, and write its entry and the text of a pull request";
  static override description = "Nothing is sent anywhere, and the entry holds none of the logs' samples.";
  static override examples = [
    example('A car that was fitted with held-out runs', 'registry submit fitted_car --team "Fast Lane"'),
    example(
      'One whose session named no contributor or surface',
      'registry submit fitted_car --contributor "Fast Lane" --surface asphalt',
    ),
  ];
  static override args = {car: Args.string({description: 'A fitted and validated car directory', required: true})};
  static override flags = {
    team: Flags.string({description: "The first part of the entry's name. By default, the contributor"}),
    contributor: Flags.string({description: 'Who is responsible for the set'}),
    vehicle: Flags.string({description: 'What others should know about the car'}),
    name: Flags.string({description: "The car's name, in place of its own"}),
    compound: Flags.string({description: 'The tyre compound, in place of its own'}),
    surface: Flags.string({description: 'The surface, in place of its own'}),
    'logs-url': Flags.string({description: 'Where others can get the logs', helpValue: 'URL'}),
    'outside-class': Flags.boolean({description: "Mark the car as outside the class's size rules"}),
    reference: Flags.boolean({
      description: 'Submit provisional values that do not come from logs, marked as a reference set',
    }),
    out: Flags.string({
      description: "The registry's folder. The entry goes under cars/ in it",
      default: 'registry',
      helpValue: 'DIR',
    }),
    force: forceFlag,
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(RegistrySubmit);
    const {submitCar} = await import('../../workflows/registry-submit.js');
    const options = {...flags, logsUrl: flags['logs-url'], outsideClass: flags['outside-class']};
    const {name, directory, pullRequest, car, claims, scores} = await submitCar(args.car, options);
    this.log(carHeadline(car));
    if (scores) this.log(scores.summary);
    const rows = [
      ['Entry', directory],
      ['Pull request text', pullRequest],
      ['Next', `slipx-id registry check ${shellWord(directory)}${scores ? ' --logs FOLDER_OF_LOGS' : ''}`],
    ];
    this.log(formatTable(rows));
    const {label} = car;
    return {label, name, kind: claims.kind, verdict: scores?.verdict, out: directory, pull_request: pullRequest};
  }
}
