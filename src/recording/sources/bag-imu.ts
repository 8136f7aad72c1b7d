import type {Diagnosis} from '../diagnosis.js';
import {gyroAxis} from '../repair/gyro.js';
import type {Signals} from '../signals.js';
import {type Bag, hasNumbers} from './bag.js';
import {isOriginal, nearBest, theBest, varies} from './choose-topic.js';
import type {RawTopic} from './collect-topics.js';
import {explains, type Witnesses} from './witnesses.js';

export function gyroAgreement(topic: RawTopic, bag: Bag, witnesses: Witnesses): number {
  const gyro = bag.reader(topic)(...topic.columns.slice(0, 3).filter(hasNumbers));
  const axis = gyroAxis({gyro}, witnesses.cells);
  return axis ? explains(axis.rate, witnesses) : 0;
}

/** @param witnesses Worked out only where there is a choice to make. */
export function bagImu(bag: Bag, witnesses: () => Witnesses, diagnosis: Diagnosis): Partial<Signals> {
  const able = bag.ofKind('imu');
  const candidates = bag.named('imu', able) ?? able.filter(({name}) => !/truth/i.test(name));
  const topic = theBest('imu', bag.name, candidates, [
    ({columns}) => Number(columns.slice(0, 3).some(varies)) * 2 + Number(columns.slice(3).some(varies)),
    nearBest(one => gyroAgreement(one, bag, witnesses())),
    ({type}) => !/Vesc/.test(type),
    // A filter's output sits beside its raw input, as /imu/data does beside /imu/data_raw.
    ({name}, rivals) => !rivals.some(rival => rival.name.replace(/[/_]raw$/, '') === name && rival.name !== name),
    ({name}) => /sensors\/imu/.test(name),
    isOriginal,
  ]);
  if (!topic) return {};
  const read = bag.reader(topic, diagnosis);
  const [rates, forces] = [topic.columns.slice(0, 3), topic.columns.slice(3)];
  const present = [0, 1, 2].filter(axis => hasNumbers(forces[axis]));
  const axes = present.length === 3 ? present : present.filter(axis => axis < 2);
  const accel = axes.length > 0 ? read(...axes.map(axis => forces[axis])) : undefined;
  const mount = topic.frame ? bag.tree.mountOf(topic.frame) : undefined;
  // Drivers put base_link in the header of an IMU that sits anywhere.
  const isPlaced = mount && (mount.x !== 0 || mount.y !== 0);
  return {
    gyro: rates.every(hasNumbers) ? read(...rates) : read(rates[2]),
    accel: accel && {...accel, axes: axes.map(axis => 'xyz'[axis]).join('')},
    mounts: isPlaced ? {imu: {x: mount.x, y: mount.y}} : {},
  };
}
