import {Args, Flags} from '@oclif/core';
import {flagName} from '../domain/bench-readings.js';
import {type Bench, unusedReadings} from '../domain/bench.js';
import {BENCH_NAMES} from '../domain/session.js';
import {DIFFERENTIALS, LAYOUTS} from '../domain/vehicle.js';
import {shellWord} from '../text/words.js';
import {BaseCommand, example, forceFlag} from './support/base.js';
import {benchFlags, readingsFrom} from './support/bench-flags.js';
import {repeatableFlag} from './support/flags.js';
import {logFlags, logOptionsFrom} from './support/log-flags.js';
import {formatEstimates} from './support/print-estimates.js';
import {formatFindings} from './support/print-findings.js';
import {formatTable, sections, wrap} from './support/terminal.js';

function blanksText(bench: Bench): string {
  const blank = BENCH_NAMES.filter(name => !bench[name]);
  if (blank.length === 0) return '';
  const needed =
    bench.mass && bench.lf && bench.lr ? '' : ' The car stays provisional until it has its mass, lf and lr.';
  return wrap(`Left blank, so a fit uses the values of a stock chassis: ${blank.join(', ')}.${needed}`);
}

export default class Init extends BaseCommand {
  static override summary = 'Write a commented session file, and guide the bench measurements';
  static override description =
    'On a terminal it asks for what the flags do not give. A number may include its unit, as in 330mm or 1800g. docs/bench.md explains the measurements.';
  static override examples = [
    example('Be guided through the measurements', 'init'),
    example(
      'From two logs, with the axle weights',
      'init skidpad.mcap --held-out lap.mcap --wheelbase 330mm --front-axle 1800g --rear-axle 1940g --no-input',
    ),
  ];
  static override strict = false;
  static override args = {logs: Args.string({description: 'Logs to list for the fit', ignoreStdin: true})};
  static override flags = {
    'held-out': repeatableFlag({description: 'A log to list for validation', helpValue: 'LOG'}),
    name: Flags.string({description: "The car's name"}),
    surface: Flags.string({description: 'The floor, such as asphalt or carpet'}),
    compound: Flags.string({description: 'The tyres, such as rubber or sponge'}),
    contributor: Flags.string({description: 'Your team, or you'}),
    layout: Flags.option({options: LAYOUTS, description: 'The driven wheels'})(),
    differential: Flags.option({
      options: DIFFERENTIALS.filter(kind => kind !== 'lsd'),
      description: 'The type of differential, if you know it',
    })(),
    'no-input': Flags.boolean({description: 'Ask nothing, even on a terminal'}),
    out: Flags.string({description: 'The session file', default: 'session.yaml', helpValue: 'FILE'}),
    force: forceFlag,
    ...benchFlags,
    ...logFlags,
  };

  async run(): Promise<object> {
    const {argv, flags} = await this.parse(Init);
    const {describeLog, writeSession} = await import('../workflows/init.js');
    const {name, surface, compound, contributor, layout, differential, out, force} = flags;
    const given = {name, surface, compound, contributor, layout, differential, ...readingsFrom(flags)};
    const sources = {fitted: argv as string[], heldOut: flags['held-out'] ?? [], readWith: logOptionsFrom(flags)};
    const asks = process.stdin.isTTY && process.stderr.isTTY && !flags['no-input'];
    const ask = asks ? (await import('./support/interview.js')).interview : undefined;
    const {readings, bench, logs} = await writeSession({...sources, given, ask, out, force});
    const unused = unusedReadings(readings, bench).map(flagName).join(', ');
    const next = logs.some(log => !log.held_out) ? `fit ${shellWord(out)}` : `fit LOG --session ${shellWord(out)}`;
    const text = sections(
      formatEstimates(bench),
      ['Logs', formatTable(logs.map(log => [log.held_out ? 'held out' : 'to fit', log.path, describeLog(log)]))],
      ['Findings', formatFindings(logs.flatMap(log => log.findings.map(finding => ({...finding, log: log.path}))))],
      blanksText(bench),
      unused && wrap(`Saved in the file, but not used because other readings of the same test are missing: ${unused}.`),
      `Wrote ${out}. Next: slipx-id ${next}`,
    );
    this.log(text);
    return {session: out, bench, logs};
  }
}
