import {Args, Flags, type Interfaces} from '@oclif/core';
import {BaseCommand, example, EXIT_CHECK_FAILED, forceFlag} from './support/base.js';
import {carArgument, quantityFlag, sessionAmong, sessionFlag} from './support/flags.js';
import {logFlags, logOptionsFrom} from './support/log-flags.js';
import {formatValidation} from './support/print-validation.js';
import {withProgressBar} from './support/progress-bar.js';

const limitFlag = (what: string): Interfaces.OptionFlag<number | undefined> =>
  quantityFlag({
    description: `Fail if the ${what} error is larger than this. It can only lower the limit`,
    range: [0.1, 100],
    unit: '%',
  });

export default class Validate extends BaseCommand {
  static override summary = 'Check a car against logs that it was not fitted to';
  static override description =
    'Replays each log open loop, writes validation.html and validation.json into the car directory, and adds the report to its provenance. Exits 1 unless the car passes.';
  static override examples = [
    example('On two runs that were not used in the fit', 'validate fitted_car lap.mcap slalom.mcap'),
    example('On a CSV whose columns the session names', 'validate fitted_car held-out.csv --session session.yaml'),
    example('Try a set from the registry on your own log', 'validate reference lap.mcap --out trial'),
  ];
  static override strict = false;
  static override args = {
    car: carArgument,
    log: Args.string({
      description:
        'Held-out logs. With none, those that the session lists under validation, or else those that the car was last scored on',
    }),
  };
  static override flags = {
    session: sessionFlag('how to read the logs, if it differs from how the fitted logs were read', {aliases: ['car']}),
    out: Flags.string({description: 'Write the report into this folder, and leave the car as it is', helpValue: 'DIR'}),
    'omit-samples': Flags.boolean({
      description: "Keep the logs' samples out of the report: scores and model curves only",
    }),
    simulated: Flags.boolean({description: 'The logs come from a simulator that does not mark them as simulated'}),
    'max-yaw-rate-error': limitFlag('yaw rate'),
    'max-ay-error': limitFlag('lateral acceleration'),
    'max-speed-error': limitFlag('speed'),
    force: forceFlag,
    ...logFlags,
  };

  async run(): Promise<object> {
    const {argv, flags} = await this.parse(Validate);
    const [car, ...files] = argv as string[];
    const {session, logs} = sessionAmong(files, flags.session);
    const [yaw_rate, ay, speed] = (['yaw-rate', 'ay', 'speed'] as const)
      .map(name => flags[`max-${name}-error`])
      .map(percent => percent && percent / 100);
    const options = {read: logOptionsFrom(flags), omitSamples: flags['omit-samples'], limits: {yaw_rate, ay, speed}};
    const {validateLogs} = await import('../workflows/validate.js');
    const result = await withProgressBar(progress =>
      validateLogs({...flags, ...options, car, logs, session, progress}),
    );
    this.log(formatValidation(result));
    if (result.verdict !== 'pass') process.exitCode = EXIT_CHECK_FAILED;
    return result;
  }
}
