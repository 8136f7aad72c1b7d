import type {Camera} from './camera.js';
import type {Clip, ClipTrack, Frames} from './clip.js';
import type {trailPath} from './trail.js';

/** Draws one clip at one moment: the ground, the two bodies and the telemetry. */
export class Stage {
  private readonly roles = ['measured', 'ghost'] as const;
  private readonly trailFrames = 40;
  private readonly root: HTMLElement;
  private readonly trail: typeof trailPath;
  private readonly clip: Clip;
  private readonly cells: {cell: HTMLElement; values?: Frames; decimals: number}[] = [];

  constructor(root: HTMLElement, trail: typeof trailPath, clip: Clip) {
    this.root = root;
    this.trail = trail;
    this.clip = clip;
    for (const role of this.roles) {
      const track = clip[role];
      this.part(`.${role} .route`).setAttribute('d', track ? trail(track) : '');
      this.part(`.${role} .body`).setAttribute('d', clip.outline);
      this.part(`.key-${role}`).toggleAttribute('hidden', !track);
    }
    this.part('.scene-note').textContent = clip.note;
    this.part('.apart').toggleAttribute('hidden', !clip.measured || !clip.ghost);
    this.part('tbody').replaceChildren(...clip.telemetry.map(readout => this.telemetryRow(readout)));
  }

  /** Where the first body that is present stands. */
  focus(frame: number): number[] | undefined {
    return this.poseAt(this.clip.measured, frame) ?? this.poseAt(this.clip.ghost, frame);
  }

  draw(frame: number, camera: Camera): void {
    const grid = camera.grid();
    this.part('.view svg').setAttribute('viewBox', `0 0 ${camera.width} ${camera.height}`);
    this.part('.ground').setAttribute('transform', camera.transform());
    this.part('.grid').setAttribute('d', grid.path);
    this.part('.grid-size').textContent = `Grid ${grid.metres} m`;
    const [measured, ghost] = this.roles.map(role => this.drawBody(role, frame));
    const apart = measured && ghost && Math.hypot(measured[0] - ghost[0], measured[1] - ghost[1]);
    this.part('.apart b').textContent = apart === undefined ? '–' : `${apart.toFixed(2)} m`;
    for (const {cell, values, decimals} of this.cells) {
      cell.textContent = values?.[Math.round(frame)]?.toFixed(decimals) ?? '–';
    }
  }

  private part(selector: string): Element {
    return this.root.querySelector(selector)!;
  }

  private telemetryRow({name, unit, decimals, measured, modelled}: Clip['telemetry'][number]): HTMLElement {
    const row = document.createElement('tr');
    const heading = Object.assign(document.createElement('th'), {scope: 'row', textContent: `${name} `});
    heading.append(Object.assign(document.createElement('span'), {className: 'note', textContent: unit}));
    row.append(heading);
    for (const values of [measured, modelled]) {
      this.cells.push({cell: Object.assign(row.insertCell(), {className: 'number'}), values, decimals});
    }
    return row;
  }

  private poseAt(track: ClipTrack | undefined, frame: number): number[] | undefined {
    const before = Math.floor(frame);
    if (!track || track.x[before] === null) return undefined;
    const joined = typeof track.x[before + 1] === 'number' && !track.cuts.includes(before + 1);
    return [track.x, track.y, track.heading].map(
      values => values[before]! + (joined ? (frame - before) * (values[before + 1]! - values[before]!) : 0),
    );
  }

  private drawBody(role: 'measured' | 'ghost', frame: number): number[] | undefined {
    const track = this.clip[role];
    const pose = this.poseAt(track, frame);
    const body = this.part(`.${role} .body`);
    const last = Math.floor(frame);
    const trail = track ? this.trail(track, Math.max(last - this.trailFrames, 0), last) : '';
    this.part(`.${role} .trail`).setAttribute('d', trail);
    body.setAttribute('visibility', pose ? 'visible' : 'hidden');
    if (pose) body.setAttribute('transform', `translate(${pose[0]} ${pose[1]}) rotate(${pose[2]})`);
    return pose;
  }
}
