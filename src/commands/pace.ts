import path from 'node:path';
import {Args, Flags} from '@oclif/core';
import type {Circle} from '../pace/pace.js';
import {circleSentence, circleTable, lapSentence, unknownSentences} from '../report/pace/words.js';
import {BaseCommand, example, forceFlag} from './support/base.js';
import {carArgument, cautionFlags, quantityFlag, repeatableFlag} from './support/flags.js';
import {formatTable, labelLine, paragraphs, sections, wrap} from './support/terminal.js';

export default class Pace extends BaseCommand {
  static override summary = 'Say how fast the car may go: on a circle, or along your racing line';
  static override description =
    'It uses only the grip, acceleration, braking and speed that the logs show. With a line, it writes that line back with its speeds, and a map.';
  static override examples = [
    example('A table of speeds for several radii', 'pace fitted_car'),
    example('One corner', 'pace fitted_car --radius 2.5'),
    example('A racing line, with a 10% safety margin', 'pace fitted_car line.csv --margin 0.9'),
    example(
      'With a spool, on a dusty floor',
      'pace fitted_car line.csv --set differential=spool --set grip=-20% --out what-if',
    ),
  ];
  static override args = {
    car: carArgument,
    line: Args.string({description: "One lap as a CSV: TUM's, ForzaETH's, or x and y in metres", ignoreStdin: true}),
  };
  static override flags = {
    radius: quantityFlag({description: "A corner's radius", range: [0.01, 1000], unit: 'metres', helpValue: 'METRES'}),
    ...cautionFlags,
    set: repeatableFlag({
      description:
        'Try a change: grip, differential, layout or any value of the car, as a number or a change such as -20%',
      helpValue: 'NAME=VALUE',
    }),
    out: Flags.string({description: 'The folder to write (default with a line: pace)', helpValue: 'DIR'}),
    force: forceFlag,
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Pace);
    const {writePace} = await import('../workflows/pace.js');
    const pace = await writePace({...args, ...flags, bestGuess: flags['best-guess'], vMax: flags['v-max']});
    const {line, radius, out} = pace;
    const written = line
      ? `the line with its speeds to ${path.join(out!, 'line.csv')}, and a map to ${path.join(out!, 'pace.html')}`
      : out;
    const text = sections(
      [labelLine(pace, pace.car), paragraphs(pace.caveats)],
      radius !== undefined && wrap(circleSentence(pace as Circle)),
      line && wrap(lapSentence(line)),
      ['To go faster', line && paragraphs(unknownSentences(line), '  ')],
      !line && radius === undefined && formatTable(circleTable(pace.circles)),
      written && `Wrote ${written}`,
    );
    this.log(text);
    return pace;
  }
}
