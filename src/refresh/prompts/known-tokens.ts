import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { HIDDEN } from '../../facts/secrets';
import { lazy } from '../../system/collections';
import { isObject } from '../../system/json';

/** These report a whole URL or block, of which `maskSecrets` hides only the secret part. */
const TOO_BROAD = /-(basicauth|database-connection-string|privatekey)$/;

type Range = readonly [start: number, end: number];

/**
 * secretlint's scanners, called directly: its engine is asynchronous, and would let a comment in a file
 * switch them off.
 */
const createScanner = lazy(() => {
  let text = '';
  let found: Range[] = [];
  const context: SecretLintRuleContext = {
    sharedOptions: {},
    createTranslator: () => (_, data) => ({ message: '', messageId: '', data }),
    report: ({ message, range }) => found.push(locate(text, range, message.data)),
    ignore: () => undefined,
  };
  const scanners = rules
    .filter(({ meta }) => meta.type === 'scanner' && !TOO_BROAD.test(meta.id))
    .map((rule) => rule.create(context, {}));
  return (content: string): Range[] => {
    [text, found] = [content, []];
    const source = toSource(content);
    for (const scanner of scanners) void scanner.file?.(source);
    return found;
  };
});

/** Hides the tokens whose format tells who issued them. */
export function maskKnownTokens(text: string): string {
  let masked = '';
  let done = 0;
  for (const [start, end] of createScanner()(text).sort((a, b) => a[0] - b[0])) {
    if (start >= done) masked += text.slice(done, start) + HIDDEN;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

/** A rule may give the secret's length from where its key starts, so the secret is sought from there. */
function locate(text: string, [start, end]: Range, data: unknown): Range {
  const secret = Object.values(isObject(data) ? data : {}).find(
    (value) => typeof value === 'string' && value.length === end - start,
  );
  const at = typeof secret === 'string' ? text.indexOf(secret, start) : -1;
  return at < 0 ? [start, end] : [at, at + end - start];
}

/** A text with no file behind it. The scanners work in offsets alone. */
function toSource(content: string): SecretLintSourceCode {
  const unused = (): never => {
    throw new Error('A secretlint rule asked for a line and a column.');
  };
  return {
    content,
    contentType: 'text',
    hasBOM: false,
    ext: '',
    filePath: undefined,
    physicalFilePath: undefined,
    getFilePath: () => undefined,
    getPhysicalFilePath: () => undefined,
    locationToRange: unused,
    rangeToLocation: unused,
    positionToIndex: unused,
    indexToPosition: unused,
  };
}
