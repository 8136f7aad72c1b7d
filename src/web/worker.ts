// The entry point of the page's worker.
import {Buffer} from 'buffer';
import {unzipSync} from 'fflate';
import {browserHost} from './host.js';
import {jobsOn, told} from './jobs.js';
import type {Answer, Jobs, Question} from './messages.js';

const answer = (message: Answer): void => postMessage(message);
let jobs: Jobs;

onmessage = async ({data}: MessageEvent<Question>) => {
  if ('assets' in data) {
    jobs = jobsOn(browserHost(unzipSync(Buffer.from(data.assets, 'base64'))), (...progress) => answer({progress}));
    return;
  }
  try {
    answer({result: await jobs[data.job](data.request as never)});
  } catch (error) {
    answer({refusal: told(error)});
  }
};
