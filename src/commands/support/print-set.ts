import {CHANNEL_NAMES} from '../../validate/validation.js';
import type {SetSummary} from '../../workflows/registry-list.js';

export const kindText = ({kind, outside_class}: SetSummary): string =>
  outside_class ? `${kind}, outside the class` : kind;

export function validationText({validation}: SetSummary): string {
  return validation
    ? `${validation.verdict}, ${(100 * validation.error).toFixed(1)}% in ${CHANNEL_NAMES[validation.channel].title.toLowerCase()}`
    : 'none';
}
