/** Input that we will not work on. The CLI prints it and exits 2, having written nothing. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  /**
   * @param code Stable, for scripts: a finding code where one fits.
   * @param problem Names the file and the cause, with the value seen beside the one needed.
   * @param remedy What the user can do about it.
   */
  constructor(
    readonly code: string,
    readonly problem: string,
    readonly remedy: string,
  ) {
    super(`${problem} ${remedy}`);
  }
}

/** For a refusal that is an answer. Any other error is thrown on. */
export function orRefusal<Result>(attempt: () => Result): Result | Refusal {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export const unknownName = (kind: string, name: string, known: readonly string[]): Refusal =>
  new Refusal(`unknown-${kind}`, `There is no ${kind} ${name}.`, `Choose one of ${known.join(', ')}.`);
