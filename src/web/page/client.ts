// Hands the page's jobs to a worker, one after another.
import type {Progress} from '../../domain/progress.js';
import {Refusal} from '../../domain/refusal.js';
import type {Answer, Jobs, Question} from '../messages.js';

export const STOPPED = 'stopped';
const stopped = (): Refusal => new Refusal(STOPPED, 'It was stopped.', 'Drop the log again to read it.');
const embedded = (id: string): string => JSON.parse(document.getElementById(id)!.textContent);

export class Client {
  private readonly source = URL.createObjectURL(new Blob([embedded('worker')], {type: 'text/javascript'}));
  private worker = this.started();
  private queue: Promise<unknown> = Promise.resolve();
  private stops = 0;
  private abandon?: (refusal: Refusal) => void;

  constructor(private readonly progress: Progress) {}

  private started(): Worker {
    const worker = new Worker(this.source);
    worker.postMessage({assets: embedded('assets')} satisfies Question);
    worker.onerror = ({message}) =>
      this.restart(
        new Refusal('internal', `The page's worker failed: ${message}`, 'Try a newer browser, or the command line.'),
      );
    return worker;
  }

  private restart(why: Refusal): void {
    if (!this.abandon) return;
    this.worker.terminate();
    this.worker = this.started();
    this.abandon(why);
  }

  idle(): Promise<unknown> {
    return this.queue.catch(() => {});
  }

  /** Ends the job in hand and those that wait. Their promises are rejected with the code STOPPED. */
  stop(): void {
    this.stops++;
    this.restart(stopped());
  }

  run<Job extends keyof Jobs>(job: Job, request: Parameters<Jobs[Job]>[0]): ReturnType<Jobs[Job]> {
    const {stops} = this;
    const ask = (): Promise<unknown> =>
      new Promise((resolve, reject) => {
        if (stops !== this.stops) return reject(stopped());
        this.abandon = reject;
        this.worker.onmessage = ({data}: MessageEvent<Answer>) => {
          if ('progress' in data) this.progress(...data.progress);
          else if ('result' in data) resolve(data.result);
          else reject(new Refusal(data.refusal.code, data.refusal.problem, data.refusal.remedy));
        };
        this.worker.postMessage({job, request} satisfies Question);
      }).finally(() => (this.abandon = undefined));
    return (this.queue = this.queue.then(ask, ask)) as ReturnType<Jobs[Job]>;
  }
}
