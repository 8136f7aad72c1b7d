import {encodeCsv, type TableToWrite} from '../logs/write-csv.js';
import {encodeMcap, type TopicToWrite} from '../logs/write-mcap.js';
import {type FileContent, formatOf} from '../node/output.js';

/** Encodes a simulation in the format that the output's extension names. */
export function logEncoder<Simulation>(
  out: string,
  tableOf: (simulation: Simulation) => TableToWrite,
  topicsOf: (simulation: Simulation) => TopicToWrite[],
): (simulation: Simulation) => Promise<FileContent> {
  return formatOf(out, {
    '.mcap': (simulation: Simulation) => encodeMcap({topics: topicsOf(simulation), simulated: true}),
    '.csv': async (simulation: Simulation) => encodeCsv(tableOf(simulation)),
  });
}
