import path from 'node:path';
import {Refusal} from '../domain/refusal.js';
import {encodeCsv, type TableToWrite} from '../logs/write-csv.js';
import {encodeMcap, type TopicToWrite} from '../logs/write-mcap.js';
import type {FileContent} from '../node/output.js';

/** Encodes a simulation in the format that the output's extension names. */
export function logEncoder<Simulation>(
  out: string,
  tableOf: (simulation: Simulation) => TableToWrite,
  topicsOf: (simulation: Simulation) => TopicToWrite[],
): (simulation: Simulation) => Promise<FileContent> {
  const format = path.extname(out).toLowerCase();
  if (format === '.csv') return async simulation => encodeCsv(tableOf(simulation));
  if (format === '.mcap') return simulation => encodeMcap({topics: topicsOf(simulation), simulated: true});
  throw new Refusal('output-path', `${out} does not say which format to write.`, 'End it in .mcap or .csv.');
}
