import {Args} from '@oclif/core';
import type {CheckedSet} from '../../workflows/registry-check.js';
import {BaseCommand, example, EXIT_CHECK_FAILED} from '../support/base.js';
import {registryFlag, repeatableFlag} from '../support/flags.js';
import {formatFindings} from '../support/print-findings.js';

function setText({name, passed, replayed, not_found, problems}: CheckedSet): string {
  const replays = [
    replayed.length > 0 && `replayed ${replayed.join(', ')}`,
    not_found.length > 0 && `not replayed: ${not_found.join(', ')} not found`,
  ].filter(Boolean);
  const headline = `${passed ? 'pass' : 'FAIL'}  ${name}${replays.length > 0 ? `  (${replays.join('; ')})` : ''}`;
  const details = formatFindings(problems.map(problem => ({...problem, severity: 'error'})));
  return details ? `${headline}\n${details}` : headline;
}

export default class RegistryCheck extends BaseCommand {
  static override summary = 'Check each set: schemas, rules, labels, checksums, the model and its scores';
  static override description =
    "Exits 1 when a set fails. If a set's logs are not found, the output says so, and the other checks still run.";
  static override examples = [
    example('The built-in sets', 'registry check'),
    example('Your own entry, replayed from its logs', 'registry check ./registry --logs ./logs'),
  ];
  static override strict = false;
  static override args = {
    sets: Args.string({
      description: "Sets' names, entries' folders or a registry's folder. By default, every set",
      ignoreStdin: true,
    }),
  };
  static override flags = {
    logs: repeatableFlag({description: 'A folder to search for logs, by checksum', helpValue: 'DIR'}),
    registry: registryFlag,
  };

  async run(): Promise<object> {
    const {argv, flags} = await this.parse(RegistryCheck);
    const {checkRegistry} = await import('../../workflows/registry-check.js');
    const result = await checkRegistry(argv as string[], flags);
    const {sets} = result;
    const unreplayed = sets.filter(set => set.not_found.length > 0).length;
    this.log(
      `${sets.map(setText).join('\n')}\n\nSets that pass: ${sets.filter(set => set.passed).length} of ${sets.length}.`,
    );
    if (unreplayed > 0)
      this.log(`The scores of ${unreplayed} could not be replayed. Give --logs a folder that holds the logs.`);
    if (!result.passed) process.exitCode = EXIT_CHECK_FAILED;
    return result;
  }
}
