// The /tf tree, in the plane.
import {compose, inverse, NOWHERE, type Placement, unwrapped} from '../../signal/planar.js';
import {tabulate} from '../../signal/rough-statistics.js';
import {interpolate} from '../../signal/series.js';
import {pathAlong} from '../../signal/trajectory.js';
import {dropoutLimit} from '../cells.js';
import {repeats} from '../repair/held-samples.js';
import {keepRows, seriesOf, type Track} from '../signals.js';
import {varies} from './choose-topic.js';
import type {RawTopic} from './collect-topics.js';
import {yawOf} from './message-kinds.js';

/** A frame that is upside down has its y axis, and so its turning, the other way. */
export interface Frame extends Placement {
  upsideDown?: boolean;
}

const BASE_FRAMES = [/(^|\/)base_link$/, /(^|\/)base_footprint$/];
const LASER_FRAME = /laser|lidar/i;

const mirrored = ({x, y, yaw}: Placement): Placement => ({x, y: -y, yaw: -yaw});

function inFrame(outer: Frame, inner: Frame): Frame {
  return {
    ...compose(outer, outer.upsideDown ? mirrored(inner) : inner),
    upsideDown: !outer.upsideDown !== !inner.upsideDown,
  };
}

function inverted(frame: Frame): Frame {
  return frame.upsideDown ? {...mirrored(inverse(frame)), upsideDown: true} : inverse(frame);
}

/** x, y and yaw from a position and a quaternion. An export may leave out a quaternion's x and y. */
export function planarColumns({columns: [x, y, qx, qy, qz, qw]}: RawTopic): Float64Array[] {
  const yaw = tabulate(x.length, i => yawOf(qx[i] || 0, qy[i] || 0, qz[i], qw[i]));
  return [new Float64Array(x), new Float64Array(y), yaw];
}

function fixedPlacement(link: RawTopic): Frame {
  const [x, y, yaw] = planarColumns(link).map(column => column.findLast(Number.isFinite) ?? 0);
  const [qx, qy, qz, qw] = link.columns.slice(2).map(column => column.findLast(Number.isFinite) ?? 0);
  return {x, y, yaw, upsideDown: qx ** 2 + qy ** 2 > qz ** 2 + qw ** 2};
}

function placementOf(link: Placement | Track, at: number): Placement {
  if (!('time' in link)) return link;
  const [x, y, yaw] = [0, 1, 2].map(column => interpolate(seriesOf(link, column), at));
  return {x, y, yaw};
}

export class TransformTree {
  private readonly moving: RawTopic[];
  private readonly fixed: RawTopic[];

  constructor(links: readonly RawTopic[]) {
    this.moving = links.filter(link => !link.name.endsWith('tf_static') && link.columns.some(varies));
    this.fixed = links.filter(link => !this.moving.includes(link));
  }

  /** Where a frame sits on the car. Undefined where no fixed links join it to the base. */
  mountOf(frame: string): Frame | undefined {
    const attached = this.rigidBody(frame);
    for (const pattern of BASE_FRAMES) {
      for (const [name, placement] of attached) if (pattern.test(name)) return inverted(placement);
    }
    return undefined;
  }

  laserMount(): Placement | undefined {
    const laser = this.fixed.find(({childFrame}) => LASER_FRAME.test(childFrame));
    return laser && this.mountOf(laser.childFrame);
  }

  /** Each chain of links, outermost first, that ends in a moving link to the car. */
  chains(): RawTopic[][] {
    const isOnCar = (frame: string): boolean => this.mountOf(frame) !== undefined || LASER_FRAME.test(frame);
    const travels = ({columns: [x, y]}: RawTopic): boolean => varies(x) || varies(y);
    const outside = this.moving.filter(link => travels(link) && !isOnCar(link.frame));
    const toCar = outside.filter(link => isOnCar(link.childFrame));
    const leaves = outside.filter(link => !outside.some(other => other.frame === link.childFrame));
    const extended = (chain: RawTopic[]): RawTopic[] => {
      const parent = [...this.moving, ...this.fixed].find(link => link.childFrame === chain[0].frame);
      if (parent && !chain.includes(parent)) return extended([parent, ...chain]);
      return chain.slice(chain.findIndex(link => this.moving.includes(link)));
    };
    const lasts = [...toCar, ...leaves.filter(link => !toCar.includes(link) && !/odom/i.test(link.childFrame))];
    return lasts.map(last => extended([last]));
  }

  /**
   * The pose at the end of a chain, at the moments when its outermost link changes. Between a localiser's corrections
   * the chain is only dead reckoning.
   */
  poseAlong(chain: readonly RawTopic[], trackOf: (link: RawTopic) => Track | undefined): Track | undefined {
    const outer = trackOf(chain[0]);
    if (!outer) return undefined;
    const inner = chain.slice(1).map(link => {
      if (this.fixed.includes(link)) return fixedPlacement(link);
      const track = trackOf(link);
      return track && {...track, columns: [track.columns[0], track.columns[1], unwrapped(track.columns[2])]};
    });
    if (!inner.every(link => link !== undefined)) return undefined;
    const tracks = inner.filter(link => 'time' in link);
    const spans = tracks.map(({time}) => [time[0], time[time.length - 1] + dropoutLimit(time)]);
    const isCovered = (at: number): boolean => spans.every(([from, to]) => at >= from && at <= to);
    const {time, columns} = keepRows(outer, row => !repeats(outer.columns, row) && isCovered(outer.time[row]));
    const {x, y, yaw} = pathAlong(time, row => {
      const start = {x: columns[0][row], y: columns[1][row], yaw: columns[2][row]};
      return inner.map(link => placementOf(link, time[row])).reduce(compose, start);
    });
    return {source: outer.source, time, columns: [x, y, yaw]};
  }

  /** Every frame that fixed links join to this one, as seen from it. */
  private rigidBody(frame: string): Map<string, Frame> {
    const found = new Map<string, Frame>([[frame, NOWHERE]]);
    for (const [name, placement] of found) {
      for (const link of this.fixed) {
        if (link.frame === name && !found.has(link.childFrame)) {
          found.set(link.childFrame, inFrame(placement, fixedPlacement(link)));
        } else if (link.childFrame === name && !found.has(link.frame)) {
          found.set(link.frame, inFrame(placement, inverted(fixedPlacement(link))));
        }
      }
    }
    return found;
  }
}
