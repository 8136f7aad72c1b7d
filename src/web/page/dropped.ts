// Files and folders, dropped or chosen, as logs.
import {groupsBy} from '../../domain/records.js';
import type {DroppedLog} from '../messages.js';

type Files = DroppedLog['files'];

/** Each file or folder at the top is a log. Hidden files, and a YAML file that lies beside a bag, are not. */
function logsAmong(files: Files): DroppedLog[] {
  const top = ([path]: Files[number]): string => path.split('/')[0];
  const wanted = files.filter(([path]) => !/(^|\/)\.|^[^/]*\.ya?ml$/i.test(path));
  return groupsBy(wanted, top).map(group => ({name: top(group[0]), files: group}));
}

export const chosenLogs = (files: FileList): DroppedLog[] =>
  logsAmong([...files].map(file => [file.webkitRelativePath || file.name, file]));

async function filesBelow(entry: FileSystemEntry): Promise<Files> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Files = [];
  // A folder is listed a hundred entries at a time.
  for (let some; (some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends))).length > 0;)
    for (const inner of some) files.push(...(await filesBelow(inner)));
  return files;
}

export async function droppedLogs({items}: DataTransfer): Promise<DroppedLog[]> {
  const found = [...items].map((item): Files | Promise<Files> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesBelow(entry) : file ? [[file.name, file]] : [];
  });
  return logsAmong((await Promise.all(found)).flat());
}
