import {Args, Flags} from '@oclif/core';
import {BaseCommand, example, forceFlag} from './support/base.js';
import {sessionFlag} from './support/flags.js';
import {logFlags, logOptionsFrom} from './support/log-flags.js';

export default class Inspect extends BaseCommand {
  static override summary = 'Say what a log holds, what is wrong with it, and what a fit could get from it';
  static override description =
    'Run it before you leave the track. It exits 0 on any log that it can open: the last line, or `usable` with --json, says whether `fit` would accept it.';
  static override examples = [
    example('Check a bag', 'inspect skidpad.mcap'),
    example('See the raw signals', 'inspect my_bag --out signals.html'),
    example('One car of two, with a crash left out', 'inspect race.mcap --namespace car1 --exclude 41:47'),
    example('A CSV with an unusual column name', 'inspect run.csv --column "yaw_rate=W (IMU)"'),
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
    const options = logOptionsFrom(flags);
    const {inspectLog} = await import('../workflows/inspect.js');
    const {formatInspection} = await import('./support/print-inspection.js');
    const inspection = await inspectLog({...args, ...flags, options});
    this.log(formatInspection(inspection));
    if (flags.out !== undefined) this.log(`The raw signals are in ${flags.out}`);
    return inspection;
  }
}
