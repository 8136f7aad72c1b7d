import {Refusal} from '../../domain/refusal.js';
import type {SignalHints} from '../../domain/session.js';
import type {RawTopic} from './collect-topics.js';

const SENSORS = new Set(['vesc', 'imu', 'odometry', 'pose', 'joints', 'scan']);

export function withSlash(name: string): string {
  return `/${name.trim().replace(/^\/+|\/+$/g, '')}`;
}

function isInside(name: string, namespace: string): boolean {
  return namespace === '/' || withSlash(name).startsWith(`${namespace}/`);
}

/** The namespaces that each hold a command, and a sensor of the same name as another's. */
function carsOf(topics: readonly RawTopic[]): string[] {
  const sensors = topics.filter(({kind}) => SENSORS.has(kind)).map(({name}) => withSlash(name));
  const homes = topics.flatMap(({name, kind}) => {
    if (kind !== 'drive' && kind !== 'twist' && kind !== 'servo') return [];
    const parts = withSlash(name.replace(/(^|\/)(sensors|commands)\/.*/, '/servo')).split('/');
    const prefixes = parts.map((_, i) => parts.slice(0, i).join('/') || '/');
    return prefixes.findLast(prefix => sensors.some(sensor => isInside(sensor, prefix))) ?? [];
  });
  const namespaces = [...new Set(homes)];
  const relativeNames = (namespace: string): string[] =>
    sensors.filter(name => isInside(name, namespace)).map(name => name.slice(namespace === '/' ? 0 : namespace.length));
  const alike = (a: string, b: string): boolean => relativeNames(a).some(name => relativeNames(b).includes(name));
  return namespaces.filter(namespace => namespaces.some(other => other !== namespace && alike(namespace, other)));
}

function namespaceFrom(hints: SignalHints, cars: readonly string[]): string | undefined {
  if (hints.namespace !== undefined) return withSlash(hints.namespace);
  const {drive, wheels, imu, pose} = hints.topics ?? {};
  const named = drive ?? wheels ?? imu ?? pose;
  return named && cars.toSorted((a, b) => b.length - a.length).find(car => isInside(named, car));
}

/** Leaves out the topics and frames of other cars. What belongs to no car, such as motion capture, stays. */
export function chooseCar(topics: RawTopic[], hints: SignalHints, logName: string): RawTopic[] {
  const cars = carsOf(topics);
  const chosen = namespaceFrom(hints, cars);
  if (chosen === undefined) {
    if (cars.length === 0) return topics;
    throw new Refusal(
      'ambiguous-topic',
      `${logName} holds ${cars.length} cars: ${cars.join(', ')}.`,
      `Choose one with --namespace ${cars[0]}, or with \`namespace\` in the session.`,
    );
  }
  const own = topics.filter(({name}) => isInside(name, chosen));
  if (own.length === 0) {
    const present = cars.length > 0 ? cars : [...new Set(topics.map(({name}) => name))];
    throw new Refusal(
      'signal-missing',
      `${logName} has no signal in the namespace ${chosen}. It has ${present.join(', ') || 'none at all'}.`,
      'Correct --namespace, or leave it out.',
    );
  }
  const others = cars.filter(car => car !== chosen && !isInside(chosen, car));
  const named = Object.values(hints.topics ?? {}).flatMap(name => (typeof name === 'string' ? withSlash(name) : []));
  return topics.filter(topic => {
    if (named.includes(withSlash(topic.name))) return true;
    const path = `/${topic.name}/${topic.frame}/${topic.childFrame}/`;
    if (others.some(car => path.includes(`${car}/`))) return false;
    const isShared = ['transforms', 'pose', 'point'].includes(topic.kind);
    return own.includes(topic) || isShared || !own.some(({kind}) => kind === topic.kind);
  });
}
