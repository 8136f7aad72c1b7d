import path from 'node:path';
import {Args, Flags} from '@oclif/core';
import type {StudyResult} from '../workflows/study.js';
import {BaseCommand, EXIT_CHECK_FAILED} from './support/base.js';
import {jobsFlag} from './support/flags.js';
import {withProgressBar} from './support/progress-bar.js';
import {formatTable} from './support/terminal.js';

const MOST_FAILURES_SHOWN = 5;

export default class Study extends BaseCommand {
  static override summary = 'Simulate, fit and compare with the truth, over a grid or a random sample of settings';
  static override description =
    'Run the same command again to resume a study that was stopped. Exits 1 when an expectation of the study is not met.';
  static override examples = [
    '<%= config.bin %> study studies/imu-rate.yaml',
    '<%= config.bin %> study studies/coverage.yaml --samples 20 --out coverage',
  ];

  static override args = {study: Args.string({description: 'The study file', required: true})};

  static override flags = {
    out: Flags.string({description: "The folder for the results (default: the file's name, with -results)"}),
    samples: Flags.integer({description: "Cases at each point of the grid, in place of the file's", min: 1}),
    jobs: jobsFlag('Cases to run at once (default: enough to fill the cores)'),
    force: Flags.boolean({description: 'Start again, and replace what the folder holds'}),
  };

  async run(): Promise<StudyResult> {
    const {args, flags} = await this.parse(Study);
    const {runStudy} = await import('../workflows/study.js');
    const {out = `${path.parse(args.study).name}-results`} = flags;
    const onResume = (done: number, cases: number): void =>
      this.note(`Resuming: ${out} holds ${done} of the ${cases} cases already. --force starts again.`);
    const result = await withProgressBar(progress => runStudy({...flags, file: args.study, out, progress, onResume}));
    await this.print(result);
    if (!result.passed) process.exitCode = EXIT_CHECK_FAILED;
    return result;
  }

  private async print({name, cases, resumed, failures, groups, expectations, out}: StudyResult): Promise<void> {
    const {SCORE_COLUMNS, verdictText} = await import('../report/study/tables.js');
    this.log(
      `Simulated study ${name}: ${cases} cases, ${failures.length} failed${resumed ? `, ${resumed} resumed` : ''}.`,
    );
    for (const group of groups.length > 1 ? groups.slice(1) : groups) {
      const silent = group.parameters.filter(({count, bounds}) => count + bounds === 0);
      const rows = group.parameters
        .filter(scores => !silent.includes(scores))
        .map(scores => SCORE_COLUMNS.map(({cell}) => cell(scores)));
      this.log(`\n${group.name}\n${formatTable([SCORE_COLUMNS.map(({title}) => title), ...rows])}`);
      if (silent.length > 0) this.log(`  Never identified: ${silent.map(({parameter}) => parameter).join(', ')}`);
    }
    this.log('');
    for (const failure of failures.slice(0, MOST_FAILURES_SHOWN))
      this.log(`Case ${failure.case} failed [${failure.code}]: ${failure.message}`);
    for (const each of expectations) this.log(`${each.met ? 'Met' : 'NOT MET'}: ${verdictText(each)}`);
    this.log(`Wrote ${path.join(out, 'study.html')}`);
  }
}
