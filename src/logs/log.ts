import type {Finding} from '../domain/finding.js';

export interface Topic {
  name: string;
  /** As the log spells it, such as `sensor_msgs/msg/Imu` or `sensor_msgs/Imu`. */
  type: string;
}

export interface Subscription {
  /** The dotted paths that will be read, such as `header.stamp` or `state.speed`. A reader may skip the rest. */
  fields: readonly string[];
  /** `receivedAt` is the recorder's clock in seconds. Stamps are `{sec, nanosec}` whatever the encoding. */
  onMessage(receivedAt: number, message: Record<string, unknown>): void;
}

export type Subscribe = (topic: Topic) => Subscription | undefined;

export interface LogContents {
  topics: (Topic & {count: number})[];
  /** Receive times of the first and last message. NaN in a log with none. */
  start: number;
  end: number;
  /** The log's own metadata says that it is simulated. */
  simulated: boolean;
  findings: Finding[];
}

/** A bag of any kind, or a CSV export that names its topics. */
export interface MessageLog {
  kind: 'messages';
  container: string;
  /** A CSV export with a column for each field is also a plain table, for a session that names its `columns`. */
  table?: TableLog;
  /** One streamed pass, in the order stored. A topic with no subscription is counted and never decoded. */
  read(subscribe: Subscribe): Promise<LogContents>;
}

export interface TableColumn {
  /** As written in the file. */
  header: string;
  /** The header in lower case, without its unit and outer spaces. */
  name: string;
  /** From a header such as `yaw [deg]`. */
  unit?: string;
  /** From 1. */
  position: number;
  /** In a folder. Columns of one file have the same rows. */
  file?: string;
  /** Its file has no headers. */
  isHeaderless?: boolean;
  /** Its first rows hold words. */
  isText?: boolean;
  /** Asks for each distinct cell as a number of its own. */
  asLabels?: boolean;
}

export type TableValues = {values: Float64Array[]; findings: Finding[]};

/** A CSV, Parquet or NumPy file, or a folder of them. */
export interface TableLog {
  kind: 'table';
  container: string;
  columns: TableColumn[];
  simulated: boolean;
  /**
   * One array for each column asked for, in SI units where the header states a unit, with date-times as seconds.
   * An empty cell is NaN.
   */
  read(columns: readonly TableColumn[]): Promise<TableValues>;
}

export type Log = MessageLog | TableLog;
