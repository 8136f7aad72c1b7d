import type {Clip} from './scene.js';

/** Which part of the ground is in view. Screen lengths are pixels, with y down. */
export class Camera {
  x = 0;
  y = 0;
  pixelsPerMetre = 1;
  width = 1;
  height = 1;

  fit({left, right, bottom, top}: Clip['bounds']): void {
    this.x = (left + right) / 2;
    this.y = (bottom + top) / 2;
    this.pixelsPerMetre = Math.min(this.width / (right - left), this.height / (top - bottom));
  }

  /** Drags the ground. */
  pan(right: number, down: number): void {
    this.x -= right / this.pixelsPerMetre;
    this.y += down / this.pixelsPerMetre;
  }

  /** The ground at the given offset from the middle of the view stays where it is. */
  zoom(factor: number, right = 0, down = 0): void {
    this.pan(-right, -down);
    this.pixelsPerMetre = Math.min(Math.max(this.pixelsPerMetre * factor, 0.05), 2000);
    this.pan(right, down);
  }

  transform(): string {
    const {x, y, pixelsPerMetre: scale, width, height} = this;
    return `translate(${width / 2} ${height / 2}) scale(${scale} ${-scale}) translate(${-x} ${-y})`;
  }

  /** Lines on the ground, a round number of metres apart. */
  grid(): {path: string; metres: number} {
    const [across, up] = [this.width, this.height].map(pixels => pixels / this.pixelsPerMetre / 2);
    const least = 45 / this.pixelsPerMetre;
    const power = 10 ** Math.floor(Math.log10(least));
    const metres = Number((power * ([1, 2, 5].find(factor => factor * power >= least) ?? 10)).toPrecision(1));
    const lines = (middle: number, half: number): number[] =>
      Array.from(
        {length: Math.ceil((2 * half) / metres)},
        (_, index) => (Math.ceil((middle - half) / metres) + index) * metres,
      );
    const upright = lines(this.x, across).map(x => `M${x} ${this.y - up}v${2 * up}`);
    const level = lines(this.y, up).map(y => `M${this.x - across} ${y}h${2 * across}`);
    return {path: [...upright, ...level].join(''), metres};
  }
}
