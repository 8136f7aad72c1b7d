import fs from 'node:fs';
import {Refusal} from '../domain/refusal.js';

/** `--force` replaces a plan with a plan, and never a car with one. `marker` is a file that every such folder has. */
export function requireOutputKind(output: string, marker: string, kind: string): void {
  if (!fs.existsSync(output) || !fs.statSync(output).isDirectory()) return;
  const names = fs.readdirSync(output);
  if (names.length === 0 || names.includes(marker)) return;
  const problem = `${output} is a folder that holds no ${kind}, and --force does not replace it.`;
  throw new Refusal('output-not-ours', problem, 'Give --out another path.');
}
