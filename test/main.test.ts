import {describe, expect, it} from 'vitest';
import {cli} from './support.js';

describe('slipx-id', () => {
  it.each([
    [['inspekt', 'log.mcap'], 'inspekt is not a command.', 'Did you mean inspect?'],
    [['registry', 'lst'], 'registry lst is not a command.', 'Did you mean registry list?'],
    [['log.mcap'], 'log.mcap is not a command.', 'slipx-id --help lists the commands.'],
  ])('refuses %j, which is no command', (args, message, remedy) => {
    const {status, stdout, stderr} = cli([...args, '--json']);
    expect(status).toBe(2);
    expect(stderr).toContain(`Refused [usage]: ${message}\n${remedy}`);
    expect(JSON.parse(stdout).error).toMatchObject({code: 'usage', message});
  });

  it('takes help as a first word', () => {
    expect(cli(['help', 'registry', 'list']).stdout).toContain('$ slipx-id registry list');
  });
});
