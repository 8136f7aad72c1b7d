import {Refusal} from '../../domain/refusal.js';
import type {ByteSource} from '../../host/host.js';
import {Damage} from '../damage.js';
import type {BagChannel, Collector} from './collector.js';
import {openPages, type Pages} from './sqlite-pages.js';
import {type Row, scanTable} from './sqlite-table.js';

/** The columns of SQLite's own table of tables, on page 1. */
const CATALOGUE = {kind: 0, name: 1, root: 3, sql: 4};

interface Table {
  /** Recorders differ in their columns, so each is found by name. */
  column(name: string): number;
  scan(onRow: (row: Row) => void): Promise<void>;
}

export class SqliteReader {
  private readonly report = (error: unknown): void => this.collector.report(this.source.path, error);

  constructor(
    private readonly source: ByteSource,
    private readonly collector: Collector,
  ) {}

  async read(): Promise<void> {
    const {source, collector} = this;
    const walPath = `${collector.host.realPath(source.path)}-wal`;
    const wal = collector.host.kindOf(walPath) ? collector.host.open(walPath) : undefined;
    try {
      const tables = await this.readTables(await openPages(source, wal, this.report));
      const [topics, messages] = [tables.get('topics'), tables.get('messages')];
      if (!topics || !messages) {
        if (collector.damaged) return;
        throw new Refusal(
          'not-a-log',
          `${source.path} is a SQLite database with no "topics" and "messages" tables, so it is not a ROS 2 bag.`,
          'Give the folder that `ros2 bag record` wrote, with any -wal file that is in it.',
        );
      }
      await this.readMessages(messages, await this.readChannels(topics, tables.get('message_definitions')));
    } finally {
      wal?.close();
    }
  }

  private async readTables(pages: Pages): Promise<Map<string, Table>> {
    const tables = new Map<string, Table>();
    const addTable = (row: Row): void => {
      if (row.text(CATALOGUE.kind) !== 'table') return;
      const [name, root, sql] = [row.text(CATALOGUE.name), row.integer(CATALOGUE.root), row.text(CATALOGUE.sql)];
      const columns = sql
        .slice(sql.indexOf('(') + 1)
        .split(',')
        .map(column => /\w+/.exec(column)?.[0]);
      tables.set(name, {
        column(wanted) {
          if (!columns.includes(wanted)) throw new Damage(`its table "${name}" has no column "${wanted}"`);
          return columns.indexOf(wanted);
        },
        scan: onRow => scanTable(pages, root, onRow, this.report),
      });
    };
    await scanTable(pages, 1, addTable, this.report);
    return tables;
  }

  private async readChannels(topics: Table, types: Table | undefined): Promise<Map<number, BagChannel>> {
    const definitions = new Map<string, string>();
    await types?.scan(row => {
      if (row.text(types.column('encoding')) !== 'ros2msg') return;
      definitions.set(row.text(types.column('topic_type')), row.text(types.column('encoded_message_definition')));
    });
    const channels = new Map<number, BagChannel>();
    await topics.scan(row => {
      const [name, type, encoding] = ['name', 'type', 'serialization_format'].map(key => row.text(topics.column(key)));
      channels.set(row.id, this.collector.addChannel({name, type, encoding, definition: definitions.get(type)}));
    });
    return channels;
  }

  private readMessages(messages: Table, channels: Map<number, BagChannel>): Promise<void> {
    const [topic, timestamp, data] = ['topic_id', 'timestamp', 'data'].map(messages.column);
    return messages.scan(row => {
      const channel = channels.get(row.integer(topic));
      if (!channel) return this.report(new Damage('a message belongs to no topic'));
      const nanoseconds = row.integer(timestamp);
      const start = channel.decode ? row.locate(data) : 0;
      this.collector.addMessage(channel, nanoseconds, row.bytes, start, start + row.size(data));
    });
  }
}
