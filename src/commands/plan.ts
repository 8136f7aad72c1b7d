import path from 'node:path';
import {Flags} from '@oclif/core';
import {Refusal} from '../domain/refusal.js';
import type {PlanSummary} from '../report/plan/summary.js';
import {BaseCommand, forceFlag} from './support/base.js';
import {jobsFlag, quantityFlag, sessionFlag} from './support/flags.js';
import {withProgressBar} from './support/progress-bar.js';
import {formatTable, labelLine, sections} from './support/terminal.js';

const SIDE = {least: 1, most: 500};

function spaceOf(text: string): {length: number; width: number} {
  const sides = /^\s*([\d.,]+)\s*m?\s*(?:[x×*]|by)\s*([\d.,]+)\s*m?\s*$/i.exec(text) ?? [];
  const [length, width] = sides.slice(1).map(side => Number(side.replace(',', '.')));
  if ([length, width].every(side => side >= SIDE.least && side <= SIDE.most)) return {length, width};
  const problem = `--space ${text} is not a length and a width from ${SIDE.least} to ${SIDE.most}.`;
  throw new Refusal('usage', problem, 'Give them in metres, as --space 20x12.');
}

export default class Plan extends BaseCommand {
  static override summary = 'Plan what to drive next in the space that you have, and the error bars to expect';
  static override description =
    "Writes a run sheet to print, and each run's set-points as a CSV and as a bag for ros2 bag play. In a corridor or on your own track you steer, and a run is a CSV of waypoints.";
  static override examples = [
    '<%= config.bin %> plan --space 20x12',
    '<%= config.bin %> plan --space 30x15 --car my-car --target 3% --out saturday',
    '<%= config.bin %> plan --space 8x8 --session session.yaml --manoeuvre skidpad --grip 0.5',
    '<%= config.bin %> plan --space 30x2 --car my-car',
    '<%= config.bin %> plan --track line.csv --car my-car',
  ];

  static override flags = {
    space: Flags.string({description: 'The free floor area, in metres', helpValue: 'LENGTHxWIDTH'}),
    track: Flags.string({description: 'One lap of your own track, as a CSV of x and y in metres', helpValue: 'LINE'}),
    car: Flags.string({
      description: 'A car directory or a registry name, or a session file as with --session (default: a stock car)',
    }),
    session: sessionFlag('a car that is measured and not yet fitted', {exclusive: ['car']}),
    'drive-topic': Flags.string({
      description: 'The topic that the bags publish on',
      default: '/drive',
      helpValue: 'TOPIC',
    }),
    manoeuvre: Flags.string({
      description: 'Plan this manoeuvre, even if the car does not need it',
      multiple: true,
      delimiter: ',',
    }),
    target: quantityFlag({
      range: [0.001, 0.5],
      unit: '(0.05 is 5%)',
      takesPercent: true,
      description: 'Plan runs for values with a wider error bar than this (default: 5%)',
    }),
    grip: quantityFlag({
      range: [0.2, 2],
      unit: 'as a coefficient of friction',
      takesPercent: true,
      description: "The floor's friction, if it is not the car's own: about 0.5 when polished",
    }),
    'top-speed': quantityFlag({
      range: [1.5, 15],
      unit: 'm/s',
      description: 'The highest speed to plan, in m/s (default: 5)',
    }),
    rehearsals: Flags.integer({
      description:
        'How many simulated fits to run for the expected error bars (default: 1, or 3 when they are used to choose the runs)',
      min: 0,
      max: 50,
    }),
    jobs: jobsFlag('Simulated fits to run at once (default: enough to fill the cores)'),
    out: Flags.string({description: 'The folder to write', default: 'plan'}),
    force: forceFlag,
  };

  async run(): Promise<PlanSummary & {out: string}> {
    const {flags} = await this.parse(Plan);
    const {writePlan} = await import('../workflows/plan.js');
    const request = {
      ...flags,
      space: flags.space === undefined ? undefined : spaceOf(flags.space),
      car: flags.car ?? flags.session,
      driveTopic: flags['drive-topic'],
      manoeuvres: flags.manoeuvre,
      topSpeed: flags['top-speed'],
    };
    const plan = await withProgressBar(progress => writePlan({...request, progress}));
    await this.print(plan, flags.out);
    return {...plan, out: flags.out};
  }

  private async print(plan: PlanSummary, out: string): Promise<void> {
    const {expectedText, headline, nowText, spaceText, speedText, steerText} =
      await import('../report/plan/summary.js');
    const runs = plan.logs.flatMap(log =>
      log.runs.map((run, index) => [
        index > 0 ? '' : log.name + (log.ballast_mass ? ` (${log.ballast_mass} kg)` : ''),
        run.name + (run.repeat > 1 ? ` ×${run.repeat}` : ''),
        steerText(run),
        speedText(run),
        spaceText(run.needs),
      ]),
    );
    const expected = plan.expected.map(forecast => [forecast.name, nowText(forecast), expectedText(forecast)]);
    const text = sections(
      `${labelLine(plan, plan.car)}\n${plan.basis}\n${headline(plan)}`,
      runs.length > 0 && formatTable([['Log', 'Run', 'Steering (rad)', 'Speed (m/s)', 'Needs'], ...runs]),
      plan.skipped.map(({message}) => message).join('\n'),
      expected.length > 0 && formatTable([['Value', 'Now', 'Expected, from simulated fits'], ...expected]),
      `Wrote ${path.join(out, 'run-sheet.html')}${plan.logs.some(log => !log.steered) ? '. Read its first page before you play a bag.' : ''}`,
    );
    this.log(text);
  }
}
