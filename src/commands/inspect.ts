import {Args, Flags} from '@oclif/core';
import {BaseCommand, forceFlag} from './support/base.js';
import {sessionFlag} from './support/flags.js';
import {logFlags, logOptionsFrom} from './support/log-flags.js';
import {printable} from './support/terminal.js';

export default class Inspect extends BaseCommand {
  static override summary = 'Say what a log holds, what is wrong with it, and what a fit could get from it';
  static override description =
    'Run it before you leave the track. It exits 0 on any log that it can open: the last line, or `usable` with --json, says whether `fit` would accept it.';
  static override examples = [
    {description: 'Check a bag', command: '<%= config.bin %> inspect skidpad.mcap'},
    {description: 'See the raw signals', command: '<%= config.bin %> inspect my_bag --out signals.html'},
    {
      description: 'One car of two, with a crash left out',
      command: '<%= config.bin %> inspect race.mcap --namespace car1 --exclude 41:47',
    },
    {
      description: 'A CSV with an unusual column name',
      command: '<%= config.bin %> inspect run.csv --column "yaw_rate=W (IMU)"',
    },
  ];
  static override args = {
    log: Args.string({
      description: 'An MCAP file, a rosbag2 directory, a ROS 1 bag, a table or a folder of tables',
      required: true,
    }),
  };
  static override flags = {
    session: sessionFlag('its topics, columns, sensor mounts and time ranges are used', {aliases: ['car']}),
    out: Flags.string({description: 'Write a page of the raw signals', helpValue: 'FILE.html'}),
    force: forceFlag,
    ...logFlags,
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Inspect);
    const {out, force, session} = flags;
    const options = logOptionsFrom(flags);
    const {inspectLog} = await import('../workflows/inspect.js');
    const {formatInspection} = await import('./support/print-inspection.js');
    const inspection = await inspectLog({log: args.log, session, options, out, force});
    this.log(formatInspection(inspection));
    if (out !== undefined) this.log(printable(`The raw signals are in ${out}`));
    return inspection;
  }
}
