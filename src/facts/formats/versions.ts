const PLAIN = String.raw`v?\d+(?:\.(?:\d+|[xX*]))*`;
const TAGGED = String.raw`v?\d+(?:\.\d+)+(?:[-+]|\.?(?:a|b|rc|dev|post)(?=\d))[\w.+-]*`;
const BOUND = String.raw`(?:[<>=!~^]{1,3} ?)?(?:${TAGGED}|${PLAIN})`;

/** `1.2.3`, `^1.2`, `>=1 <2`, `1.x || 2.x`, `1.0 - 2.0`. Numbers in a row, as in a cron line, are no range. */
const RANGE = new RegExp(String.raw`^(?:\*|${BOUND}(?:(?: ?\|\| ?| - |,? ?(?=[<>=!~^]))${BOUND})*)$`);
const DIGEST = /^(?:sha\d+:)?[\da-f]{40,}$/;

/** These may be versions, or else a port, a wildcard or an address. The key decides. */
const DOUBTFUL = /^(?:\d+|\*|\d+\.\d+\.\d+\.\d+)$/;
const VERSION_KEY = /version|dependenc|engines|require|overrides|resolutions|catalog/i;

/** What stands before the version in `pnpm@9.1`, `actions/cache@v4`, `node:20.1`, `flask>=2` and `workspace:*`. */
const PINNED = /^([\w@./:[\],-]+?)(?:@(?=[^/@]*$)|:(?=[~^*]|v?\d+\.\d)| ?(?=[<>~=!]=|[<>]))/;

const LONGEST = 200;

/** A string value as it counts in an outline: '' for a version or a range, the name for a name with one. */
export function withoutVersions(key: string, text: string): string {
  // A package may be called `v8`.
  if (text.length > LONGEST || (/^v\d+$/.test(text) && /(^|\.)name$/.test(key))) return text;
  if (RANGE.test(text)) return DOUBTFUL.test(text) && !VERSION_KEY.test(key) ? text : '';
  const [prefix = '', name] = PINNED.exec(text) ?? [];
  const pin = text.slice(prefix.length);
  return name && (RANGE.test(pin) || DIGEST.test(pin)) ? name : text;
}
