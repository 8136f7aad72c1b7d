import {Flags} from '@oclif/core';
import {readBytes} from '../host/host.js';
import {nodeHost} from '../node/host.js';
import {writeOutputFile} from '../node/output.js';
import {BaseCommand, forceFlag} from './support/base.js';

export default class Web extends BaseCommand {
  static override summary = 'Write the tool as one offline web page, for a teammate with no Node';
  static override description =
    'The page inspects and fits logs in the browser, and no log leaves the computer. Share the file, or put it on any static host.';
  static override examples = ['<%= config.bin %> web --out slipx-id.html'];
  static override flags = {
    out: Flags.string({description: 'The page to write', default: 'slipx-id.html', helpValue: 'FILE.html'}),
    force: forceFlag,
  };

  async run(): Promise<{out: string}> {
    const {out, force} = (await this.parse(Web)).flags;
    await writeOutputFile(out, readBytes(nodeHost, nodeHost.asset('dist/slipx-id.html')), {force});
    this.log(`Wrote ${out}. Open it in a browser.`);
    return {out};
  }
}
