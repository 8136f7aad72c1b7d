import {sha256} from '@noble/hashes/sha2';
import {asBuffer} from './host.js';

/** For a little data. A log is digested by the host, which is quicker. */
export const hashOf = (data: string | Uint8Array): string => asBuffer(sha256(data)).toString('hex');
