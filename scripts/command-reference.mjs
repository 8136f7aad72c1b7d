// Writes docs/commands.md from the commands' own help. With --check, it exits 1 if that page is stale.
import fs from 'node:fs';
import path from 'node:path';
import {parseArgs} from 'node:util';
import {Config, Help} from '@oclif/core';
import {root} from './support.mjs';

const PAGE = path.join(root, 'docs', 'commands.md');
const INTRODUCTION = `# Commands

\`npm run commands\` writes this page from \`slipx-id COMMAND --help\`.

Every command takes \`--json\`, and then prints one JSON value on stdout. Notes and progress go to stderr. A \`CAR_DIR\` may
also be the name of a set in the [registry](registry.md).

| Exit | Means |
|---|---|
| 0 | Done |
| 1 | A check failed |
| 2 | Refused, with nothing written. stderr has a code, the cause and the remedy, and \`--json\` prints \`{"error": {"code", "message", "remedy"}}\` |`;

function sectionOf(help, command) {
  const {summary} = command;
  const blocks = help
    .formatCommand({...command})
    .split(/\n\n(?=[A-Z][A-Z ]+\n)/)
    .filter(block => !block.startsWith('GLOBAL FLAGS'))
    // oclif begins each description with the summary.
    .map(block => block.replace(/^DESCRIPTION\n[^]*?\n\n/, 'DESCRIPTION\n'))
    .map(block => (block.startsWith('EXAMPLES') ? block.replace(/\n\n(?= +\$)/g, '\n') : block));
  return [`## ${nameOf(command)}`, `${summary}.`, `\`\`\`text\n${blocks.join('\n\n').replace(/ +$/gm, '')}\n\`\`\``];
}

const nameOf = ({id}) => id.replaceAll(':', ' ');
const rowOf = command => `| [\`${nameOf(command)}\`](#${command.id.replaceAll(':', '-')}) | ${command.summary} |`;

const {check} = parseArgs({options: {check: {type: 'boolean'}}}).values;
const config = await Config.load(root);
const help = new Help(config, {maxWidth: 120, stripAnsi: true});
const commands = help.sortedCommands;
const index = ['| Command | Does |', '|---|---|', ...commands.map(rowOf)].join('\n');
const page = `${[INTRODUCTION, index, ...commands.flatMap(command => sectionOf(help, command))].join('\n\n')}\n`;

if (!check) {
  fs.writeFileSync(PAGE, page);
} else if (fs.readFileSync(PAGE, 'utf8') !== page) {
  console.error('docs/commands.md is stale. Run: npm run commands');
  process.exitCode = 1;
}
