import fs from 'node:fs';
import {Args, Flags, type Interfaces} from '@oclif/core';
import {manoeuvreRemedy} from '../documents/manoeuvre-remedy.js';
import {manoeuvreNamed, MANOEUVRES} from '../domain/manoeuvre.js';
import type {Progress} from '../domain/progress.js';
import {Refusal} from '../domain/refusal.js';
import type {FitInputs} from '../pipeline/brief.js';
import type {FitResult} from '../workflows/fit.js';
import {BaseCommand, example, forceFlag} from './support/base.js';
import {BALLAST, jobsFlag, quantityFlag, refuseLateSkidSteer, sessionAmong, sessionFlag} from './support/flags.js';
import {holdOutFrom, logFlags, logOptionsFrom} from './support/log-flags.js';
import {formatFit} from './support/print-fit.js';
import {withProgressBar} from './support/progress-bar.js';

/** The first word is a manoeuvre if it can be one, unless it stands alone and a log has that name. */
function inputsOf(words: string[], sessionFlag?: string): Pick<FitInputs, 'manoeuvre' | 'session' | 'logs'> {
  const [first = ''] = words;
  const manoeuvre = words.length === 1 && fs.existsSync(first) ? undefined : manoeuvreNamed(first);
  if (!manoeuvre && words.length > 1 && /^[a-z_-]+$/i.test(first) && !fs.existsSync(first))
    throw new Refusal('usage', `${first} is neither a manoeuvre nor a log.`, manoeuvreRemedy(first));
  const files = words.slice(manoeuvre ? 1 : 0);
  return {manoeuvre, ...sessionAmong(files, sessionFlag)};
}

/** These say what to fit and how, which `--again` takes from the manifest. */
const recordedFlags = {
  car: Flags.string({
    description: 'An earlier fit to start from, or a session file as with --session (default: a stock chassis)',
    helpValue: 'SESSION|CAR_DIR',
  }),
  session: sessionFlag('the car, and how to read its logs. With no LOG, the logs that it lists are fitted'),
  surface: Flags.string({
    description: "The floor's name. If it is not that of the earlier fit, the friction is fitted again and compared",
    helpValue: 'NAME',
  }),
  ballast: quantityFlag({...BALLAST, description: 'Kilograms that were added to the car in these logs'}),
  'hold-out': Flags.string({
    description:
      'Fit on a part of the longest log and validate on the rest: the last share of its driving, or a time range in seconds',
    helpValue: '25%|FROM:TO',
  }),
  'sample-stride': Flags.integer({description: 'Score only every Nth sample of each sensor', min: 1, helpValue: 'N'}),
  'slipx-0.2': Flags.boolean({description: 'Write files that the released SlipX 0.2.0 loads'}),
  'omit-samples': Flags.boolean({description: "Keep the logs' samples out of the report"}),
  ...logFlags,
};

type FitFlags = Interfaces.InferredFlags<typeof Fit.flags>;

async function start(words: string[], flags: FitFlags, progress: Progress): Promise<FitResult> {
  const options = {out: flags.out, force: flags.force, jobs: flags.jobs, progress};
  if (flags.again !== undefined) {
    const {fitAgain} = await import('../workflows/fit-again.js');
    return fitAgain({...options, car: flags.again, folders: words.length > 0 ? words : ['.']});
  }
  const {fit} = await import('../workflows/fit.js');
  return fit({
    ...options,
    ...inputsOf(words, flags.session),
    surface: flags.surface,
    car: flags.car,
    ballastMass: flags.ballast,
    holdOut: flags['hold-out'] === undefined ? undefined : holdOutFrom(flags['hold-out']),
    read: logOptionsFrom(flags),
    sampleStride: flags['sample-stride'],
    slipx020: flags['slipx-0.2'],
    omitSamples: flags['omit-samples'],
  });
}

export default class Fit extends BaseCommand {
  static override summary = 'Fit the car to its logs, and write a SlipX car directory with a report';
  static override description = `Give logs, or one session file that lists them. A manoeuvre before the logs (${MANOEUVRES.join(', ')}) says what they must contain. Without one, the fit uses whatever driving it finds.`;
  static override usage = [
    'fit [MANOEUVRE] LOG... [--session FILE] [--car CAR_DIR] [--out DIR]',
    'fit SESSION [--out DIR]',
    'fit --again CAR_DIR [FOLDER...] [--out DIR]',
  ];
  static override examples = [
    example('One skidpad of a stock car, with no set-up', 'fit skidpad skidpad.mcap'),
    example('One long recording of a car that you have measured', 'fit everything.mcap --session session.yaml'),
    example('Every log of a session, with its held-out runs replayed', 'fit session.yaml'),
    example('One long log: fit 75% of it, and validate on the rest', 'fit practice.csv --hold-out 25%'),
    example(
      "A minute of laps on today's floor",
      'fit laps today.mcap --car fitted_car --surface arena --out today_car',
    ),
  ];

  static override strict = false;
  static override args = {logs: Args.string({description: 'A manoeuvre and logs, logs alone, or a session file'})};
  static override flags = {
    out: Flags.string({
      description: "The car directory to write (default: the session's output, or fitted_car)",
      helpValue: 'DIR',
    }),
    force: forceFlag,
    jobs: jobsFlag('Threads to use; the result is the same (default: one for each core)', 'N'),
    again: Flags.string({
      description: "Run this car's fit again from its manifest, finding the logs by checksum in the given folders",
      helpValue: 'CAR_DIR',
      exclusive: Object.keys(recordedFlags),
    }),
    ...recordedFlags,
  };

  async run(): Promise<object> {
    refuseLateSkidSteer('fit', this.argv, Fit.flags);
    const {argv, flags} = await this.parse(Fit);
    const result = await withProgressBar(progress => start(argv as string[], flags, progress));
    this.log(formatFit(result));
    const {car, directory, report, validation, timing} = result;
    const {label, simulated, parameters, drivetrain, findings, logs, next, reached, floor} = car.identification!;
    return {
      label,
      simulated,
      parameters,
      drivetrain,
      findings: [...findings, ...car.findings],
      logs,
      next,
      reached,
      floor,
      validation,
      out: directory,
      report,
      timing,
    };
  }
}
