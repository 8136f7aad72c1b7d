import {Command, Errors, Flags} from '@oclif/core';
import {Refusal} from '../../domain/refusal.js';
import {printable} from './terminal.js';

export const EXIT_CHECK_FAILED = 1;
export const EXIT_REFUSED = 2;

export const forceFlag = Flags.boolean({description: 'Replace the output if it exists'});

export function example(description: string, words: string): Command.Example {
  return {description, command: `<%= config.bin %> ${words}`};
}

function asRefusal(error: Error): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof Errors.CLIError) {
    return new Refusal('usage', error.message.replace(/\s*See more help with --help/, ''), 'Add --help for examples.');
  }
  if (/WebAssembly.*(out of memory|could not allocate)/i.test(error.message))
    return new Refusal(
      'out-of-memory',
      'WebAssembly could not reserve its memory.',
      'Remove the limit with `ulimit -v unlimited`, or use Node 20.15 or later, which needs less.',
    );
  const {path, syscall} = error as NodeJS.ErrnoException;
  if (syscall)
    return new Refusal('file-system', error.message, `Check that ${path ?? 'the path'} is there and usable.`);
  return new Refusal(
    'internal',
    error.message,
    'This is a bug. Run again with SLIPX_ID_DEBUG=1 and report the output.',
  );
}

const printJson = (json: unknown): void => void process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);

export function refuse(error: Error, asJson: boolean): void {
  const {code, problem, remedy} = asRefusal(error);
  process.stderr.write(`Refused [${code}]: ${problem}\n${remedy}\n`);
  if (process.env.SLIPX_ID_DEBUG) process.stderr.write(`${error.stack}\n`);
  if (asJson) printJson({error: {code, message: problem, remedy}});
  process.exitCode = EXIT_REFUSED;
}

/** Gives every command `--json` and one way to refuse: exit 2, a code and a remedy on stderr, no stack trace. */
export abstract class BaseCommand extends Command {
  static override enableJsonFlag = true;

  override log(text: string): void {
    super.log(printable(text));
  }

  /** For people, on stderr, so that it is seen with `--json` and never ends up in a pipe. */
  protected note(text: string): void {
    process.stderr.write(`${printable(text)}\n`);
  }

  /** oclif would colour JSON and hide it behind its own error shape. */
  protected override logJson(json: unknown): void {
    printJson(json);
  }

  protected override async catch(error: Error): Promise<void> {
    if (error instanceof Errors.ExitError) throw error;
    refuse(error, this.jsonEnabled());
  }
}
