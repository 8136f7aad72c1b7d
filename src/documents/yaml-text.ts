import {Document, type ScalarTag, visit} from 'yaml';

const DIGITS = 12;

/** PyYAML takes `1e-7` for text: an exponent needs a point before it. */
export function yamlNumber(value: number): string {
  return String(Number(value.toPrecision(DIGITS))).replace(/^(-?\d+)e/, '$1.0e');
}

const NUMBER: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  test: /^-?\d/,
  identify: value => typeof value === 'number',
  resolve: Number,
  stringify: ({value}) => yamlNumber(value as number),
};

/** PyYAML refuses or folds these characters, which YAML 1.2 lets through. */
const unreadable = /[^\P{Cc}\n\t]|[\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu;

/** Means the same in YAML 1.1, which SlipX reads, as in 1.2: all text but plain words is quoted. */
export function yamlText(value: unknown, comment?: string): string {
  const document = new Document(value, {aliasDuplicateObjects: false, customTags: tags => [NUMBER, ...tags]});
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== 'string') return;
      const isPlainWord = /^[a-z][\w./-]*$/i.test(node.value) && !/^(yes|no|on|off|true|false|null)$/i.test(node.value);
      if (!isPlainWord) Object.assign(node, {type: 'QUOTE_DOUBLE', value: node.value.replace(unreadable, ' ')});
    },
  });
  if (comment) document.commentBefore = ` ${comment}`;
  return document.toString({lineWidth: 0, doubleQuotedAsJSON: true});
}
