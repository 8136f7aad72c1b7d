import fs from 'node:fs';
import path from 'node:path';
import {Refusal} from '../domain/refusal.js';
import {isInside} from '../host/paths.js';
import {publish, restoreInterrupted, writeDurably} from './atomic-write.js';
import {isPermitted, realPath} from './paths.js';

export interface OutputOptions {
  force?: boolean;
  /** The files and folders that the command reads. They are never replaced. */
  inputs?: readonly string[];
}

/** `force` replaces a file with a file, a plan with a plan, and never a car with either. */
export interface Output<Kind = 'file' | FolderKind> extends OutputOptions {
  kind: Kind;
}

export type FileContent = string | Uint8Array;
type Files = ReadonlyMap<string, FileContent>;

/** Lists what we wrote into a folder, so that `--force` can tell those files from the user's. */
const WRITTEN_LIST = '.slipx-id-files';
/** A validation adds these later. They describe that car, and must not outlive it. */
const ADDED_TO_A_CAR = ['validation.json', 'validation.html'];
const READ_FROM_A_CAR = /^((car|dynamics|limits|provenance|sensors)\.yaml|identification\.json|tyres[/\\].*)$/;
const CHOOSE_ANOTHER = 'Give --out another path.';

function writtenFiles(directory: string): string[] | undefined {
  const list = path.join(directory, WRITTEN_LIST);
  if (!fs.existsSync(list)) return undefined;
  const names = fs.readFileSync(list, 'utf8').split(/\r?\n/).filter(Boolean);
  return [WRITTEN_LIST, ...names, ...(names.includes('car.yaml') ? ADDED_TO_A_CAR : [])];
}

/** A report may be rewritten inside a car directory. Any other folder that is read is a log, and all of it counts. */
function isInput(file: string, input: string): boolean {
  if (!isInside(path, file, input)) return false;
  return !fs.existsSync(path.join(input, 'car.yaml')) || READ_FROM_A_CAR.test(path.relative(input, file));
}

export function inputRefusal(shown: string): Refusal {
  return new Refusal('output-is-input', `${shown} is an input of this command, and is never replaced.`, CHOOSE_ANOTHER);
}

function requireReplaceableFolder(shown: string, target: string, {kind, inputs = []}: Output): void {
  const written = writtenFiles(target);
  const names = written ?? fs.readdirSync(target);
  const held = FOLDER_KINDS.find(([, marker]) => names.includes(marker))?.[0];
  if (held !== kind && (held || written)) {
    const problem = `${shown} holds ${held ? `a ${held}` : 'another kind of output'}, which a ${kind} never replaces.`;
    throw new Refusal('output-not-ours', problem, CHOOSE_ANOTHER);
  }
  if (!written) {
    throw new Refusal(
      'output-not-ours',
      `${shown} is a folder with files that slipx-id did not write, and --force does not replace those.`,
      `Name a new folder, such as ${path.join(shown, 'result')}.`,
    );
  }
  const lost = written.find(name =>
    inputs.some(
      input => input !== target && isInside(path, path.join(target, name), input) && isInside(path, input, target),
    ),
  );
  if (lost) throw inputRefusal(path.join(shown, lost));
}

function requireWritable(shown: string, folder: string): void {
  if (!isPermitted(folder, fs.constants.W_OK))
    throw new Refusal('output-path', `${shown} cannot be written: ${folder} is read-only.`, CHOOSE_ANOTHER);
}

/** A read-only folder can be renamed away, but its owner meant it to stay, and it could not be emptied afterwards. */
function requireWritableTree(shown: string, folder: string): void {
  requireWritable(shown, folder);
  for (const entry of fs.readdirSync(folder, {withFileTypes: true}))
    if (entry.isDirectory()) requireWritableTree(shown, path.join(folder, entry.name));
}

function requireWritableParent(shown: string, target: string): void {
  let parent = path.dirname(target);
  while (!fs.existsSync(parent) && parent !== path.dirname(parent)) parent = path.dirname(parent);
  if (!fs.statSync(parent).isDirectory())
    throw new Refusal('output-path', `${shown} cannot be written: ${parent} is not a folder.`, CHOOSE_ANOTHER);
  requireWritable(shown, parent);
}

/** Call before long work, so that a refusal comes at once. An empty folder counts as free. */
export function requireFreeOutput(output: string, {force = false, inputs = [], kind}: Output): void {
  if (output.trim() === '') throw new Refusal('output-path', 'The output path is empty.', CHOOSE_ANOTHER);
  const target = realPath(output);
  requireWritableParent(output, target);
  restoreInterrupted(target);
  const existing = fs.statSync(target, {throwIfNoEntry: false});
  if (!existing) return;

  const realInputs = inputs.map(realPath);
  const isFolder = existing.isDirectory();
  if (isFolder ? kind === 'file' : kind !== 'file' || !existing.isFile()) {
    const is = isFolder ? 'a folder' : existing.isFile() ? 'a file' : 'a device or a pipe';
    const needed = kind === 'file' ? 'a file' : 'a folder';
    throw new Refusal('output-path', `${output} is ${is}, and this command writes ${needed}.`, CHOOSE_ANOTHER);
  }
  if (!isFolder && realInputs.some(input => isInput(target, input))) throw inputRefusal(output);
  if (isFolder) {
    if (isInside(path, realPath('.'), target)) {
      throw new Refusal(
        'output-path',
        `${output} is or holds the working directory, which is never replaced.`,
        'Name a new folder inside it, or run the command from outside it.',
      );
    }
    if (fs.readdirSync(target).length === 0) return;
    requireReplaceableFolder(output, target, {kind, inputs: realInputs});
    requireWritableTree(output, target);
  }
  if (!force)
    throw new Refusal('output-exists', `${output} exists.`, 'Add --force to replace it, or give --out another path.');
}

/** The file appears whole or not at all. It is written through a link, unless `replacesLink`. */
export async function writeOutputFile(
  output: string,
  content: FileContent,
  options: OutputOptions & {replacesLink?: boolean} = {},
): Promise<void> {
  requireFreeOutput(output, {...options, kind: 'file'});
  const target = options.replacesLink
    ? path.join(realPath(path.dirname(output)), path.basename(output))
    : realPath(output);
  await publish(target, output, draft => writeDurably(draft, content));
}

/** Links every file that is not ours into the new folder, so that the swap loses none of them. */
function carryOver(from: string, to: string, isOurs: (file: string) => boolean): void {
  for (const entry of fs.readdirSync(from, {withFileTypes: true})) {
    const [source, copy] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isDirectory()) {
      if (fs.readdirSync(source).length === 0) fs.mkdirSync(copy, {recursive: true});
      carryOver(source, copy, isOurs);
      continue;
    }
    if (isOurs(source)) continue;
    if (fs.existsSync(copy))
      throw new Refusal(
        'output-not-ours',
        `${source} was not written by slipx-id as part of this folder.`,
        'Move it away first.',
      );
    fs.mkdirSync(to, {recursive: true});
    try {
      if (entry.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), copy);
      else fs.linkSync(source, copy);
    } catch {
      // Memory sticks and network shares have no hard links.
      fs.cpSync(source, copy, {preserveTimestamps: true, verbatimSymlinks: true});
    }
  }
}

/**
 * The folder appears whole or not at all. With `force`, what we wrote there before is replaced and every other file is
 * kept. Names are relative, with `/` between folders.
 */
export async function writeOutputDirectory(output: string, files: Files, options: Output<FolderKind>): Promise<void> {
  requireFreeOutput(output, options);
  const target = realPath(output);
  await publish(target, output, draft => {
    const list = `${[...files.keys()].sort().join('\n')}\n`;
    for (const [name, content] of [...files, [WRITTEN_LIST, list] as const]) {
      const file = path.resolve(draft, name);
      if (!isInside(path, file, draft))
        throw new Refusal('output-path', `${name} lies outside ${output}.`, 'Rename it.');
      fs.mkdirSync(path.dirname(file), {recursive: true});
      writeDurably(file, content);
    }
    if (!fs.existsSync(target)) return;
    const ours = new Set(writtenFiles(target)?.map(name => path.join(target, name)));
    carryOver(target, draft, file => ours.has(file));
  });
}

export interface Destination {
  out: string;
  force?: boolean;
}

/** The entry of `formats`, such as that of `.csv`, which the output's extension names. */
export function formatOf<Format>(out: string, formats: Record<string, Format>): Format {
  const format = formats[path.extname(out).toLowerCase()];
  if (format) return format;
  const remedy = `End it in ${Object.keys(formats).join(' or ')}.`;
  throw new Refusal('output-path', `${out} does not say which format to write.`, remedy);
}

type Write<Content> = (content: Content) => Promise<void>;

/** Checks now that a file may be written, and returns the step that writes it. */
export function prepareFile({out, force}: Destination, inputs?: readonly string[]): Write<FileContent> {
  requireFreeOutput(out, {force, inputs, kind: 'file'});
  return content => writeOutputFile(out, content, {force, inputs});
}

/** The same for a folder. */
export function prepareFolder({out, force}: Destination, kind: FolderKind, inputs?: readonly string[]): Write<Files> {
  requireFreeOutput(out, {force, inputs, kind});
  return files => writeOutputDirectory(out, files, {force, inputs, kind});
}

/** Each kind of folder that we write, and the file that shows it. The first match counts: an entry is also a car. */
const FOLDER_KINDS = [
  ['registry entry', 'entry.json'],
  ['car', 'car.yaml'],
  ['validation report', 'validation.json'],
  ['skid-steer fit', 'skid-steer.json'],
  ['crossover plot', 'crossover.json'],
  ['plan', 'plan.json'],
  ['speed profile', 'pace.json'],
  ['study', 'journal.jsonl'],
] as const;

export type FolderKind = (typeof FOLDER_KINDS)[number][0];
