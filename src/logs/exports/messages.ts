import {dset} from 'dset';
import {recordOf, remembered} from '../../domain/records.js';
import type {Message} from '../messages/binary.js';
import type {Origin} from './recognise.js';

export interface PlottedSeries extends Origin {
  times: Float64Array;
  values: Float64Array;
  /** Header stamps, where each value comes with one. */
  stamps?: Float64Array;
}

interface Draft {
  receivedAt: number;
  fields: Message;
  members: Map<string, {names: string[]; fields: Message}>;
}

/** Puts one topic's series together again: the values that share a receive time were one message. */
export function* assembleMessages(series: PlottedSeries[]): Generator<{receivedAt: number; message: Message}> {
  const drafts = new Map<number, Draft[]>();
  for (const {field, member, times, values, stamps} of series) {
    const repeats = new Map<number, number>();
    times.forEach((receivedAt, i) => {
      if (Number.isNaN(receivedAt)) return;
      const repeat = repeats.get(receivedAt) ?? 0;
      repeats.set(receivedAt, repeat + 1);
      const draft = (remembered(drafts, receivedAt, () => [])[repeat] ??= {receivedAt, fields: {}, members: new Map()});
      dset(member ? memberFields(draft, member) : draft.fields, field, values[i]);
      if (stamps && !Number.isNaN(stamps[i])) dset(draft.fields, ['header', 'stamp'], stamps[i]);
    });
  }
  const {type} = series[0].topic;
  for (const draft of [...drafts.values()].flat().sort((a, b) => a.receivedAt - b.receivedAt)) {
    yield {receivedAt: draft.receivedAt, message: finish(draft, type)};
  }
}

function memberFields({members}: Draft, names: string[]): Message {
  return remembered(members, names.join('\0'), () => ({names, fields: {}})).fields;
}

function finish({fields, members}: Draft, type: string): Message {
  const listed = [...members.values()];
  if (type.endsWith('/TFMessage')) {
    const transforms = listed.map(({names: [parent, child], fields}) => {
      const transform = respell(fields);
      return {...transform, header: {...(transform.header as Message), frame_id: parent}, child_frame_id: child};
    });
    return {transforms};
  }
  if (!type.endsWith('/JointState')) return respell(fields);
  const column = (name: string): unknown[] =>
    listed.some(joint => name in joint.fields) ? listed.map(joint => joint.fields[name] ?? NaN) : [];
  const name = listed.map(({names}) => names[0]);
  return {...respell(fields), name, ...recordOf(['position', 'velocity', 'effort'], column)};
}

/** Gives stamps and orientations the form that they have in a bag. */
function respell(message: Message): Message {
  for (const [name, value] of Object.entries(message)) {
    if (name === 'stamp') message[name] = stampOf(value as number | Record<string, number>);
    else if (name === 'orientation' || name === 'rotation')
      message[name] = quaternionOf(value as Record<string, number>);
    else if (typeof value === 'object') respell(value as Message);
  }
  return message;
}

function stampOf(stamp: number | Record<string, number>): Message {
  // Whole seconds alone would be a worse clock than none, so they give NaN.
  if (typeof stamp !== 'number') return {sec: stamp.sec ?? NaN, nanosec: stamp.nanosec ?? stamp.nsec ?? NaN};
  const sec = Math.floor(stamp);
  return {sec, nanosec: Math.round((stamp - sec) * 1e9)};
}

/** A plot of a car on a floor often holds only the yaw, or only z and w. */
function quaternionOf({x = 0, y = 0, z, w, yaw, yaw_deg: degrees}: Record<string, number>): Message {
  if (z !== undefined && w !== undefined) return {x, y, z, w};
  const half = (yaw ?? (degrees * Math.PI) / 180) / 2;
  return {x: 0, y: 0, z: Math.sin(half), w: Math.cos(half)};
}
