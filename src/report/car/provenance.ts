import {creditsOf, type Car} from '../../domain/car.js';
import type {ScoredLog} from '../../domain/identification.js';
import {badge, facts} from '../blocks.js';
import {type Content, type Html, html} from '../html.js';
import type {Section} from '../page.js';
import {type Column, table} from '../tables.js';

export const SAMPLES_LEFT_OUT = "The logs' samples are left out of this page. It has scores and model curves only.";

export function provenanceSection({provenance, compound, surface}: Car, logs: Content): Section {
  const origin = facts([['Tyres', `${compound} on ${surface}`], ...creditsOf(provenance)]);
  return {id: 'provenance', title: 'Where the data comes from', body: [origin, logs]};
}

export function logTable<Log extends ScoredLog>(name: string, logs: readonly Log[], more: Column<Log>[] = []): Html {
  const ballast: Column<Log> = {title: 'Ballast', cell: log => `${log.ballast_mass} kg`, numeric: true};
  const columns: Column<Log>[] = [
    {title: 'Log', cell: log => html`${log.name} ${log.simulated && badge('simulated', 'neutral')}`},
    ...more,
    {title: 'Used', cell: log => `${log.seconds.toFixed(1)} s`, numeric: true},
    ...(logs.some(log => log.ballast_mass > 0) ? [ballast] : []),
    {title: 'SHA-256', cell: log => html`<code title="${log.sha256}">${log.sha256.slice(0, 16)}…</code>`},
  ];
  return table(name, columns, logs);
}
