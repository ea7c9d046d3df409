const START = '# >>> ua-drift: written by `ua-drift install`, removed by `ua-drift uninstall`';
const END = '# <<< ua-drift';
const BLOCK = /^# >>> ua-drift\b.*\r?\n([^]*?)^# <<< ua-drift\b.*(?:\r?\n|$)/gm;

/** The lines of our block in someone else's file; undefined if it has none. */
export function blockIn(text: string): string[] | undefined {
  const [match] = text.matchAll(BLOCK);
  return match?.[1]?.split(/\r?\n/).filter(Boolean);
}

export function withoutBlock(text: string): string {
  return text.replace(BLOCK, '');
}

/** Puts these lines in our block. A new block goes after what `preamble` matches, or else at the end. */
export function withBlock(text: string, lines: readonly string[], preamble = /^[^]*/): string {
  const block = `${[START, ...lines, END].join('\n')}\n`;
  const rest = withoutBlock(text);
  const at = blockIn(text) ? text.search(BLOCK) : (preamble.exec(text)?.[0].length ?? 0);
  const head = rest.slice(0, at);
  return `${head}${head === '' || head.endsWith('\n') ? '' : '\n'}${block}${rest.slice(at)}`;
}
