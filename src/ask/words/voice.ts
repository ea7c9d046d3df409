import { printable } from '../../system/text';

/** How a reader is shown which words are the repository's, and how to ask again. */
export interface Voice {
  /** A name, a path or a signature. */
  readonly code: (text: string) => string;
  /** A summary, or other prose that we did not write. */
  readonly prose: (text: string) => string;
  /** What this reader calls a question. */
  readonly question: (ask: 'find' | 'show' | 'impact') => string;
}

/** Text of any length and content as part of one line. */
export function clip(text: string, most: number): string {
  const safe = printable(
    text
      .slice(0, most * 2)
      .replace(/\s+/g, ' ')
      .trim(),
  );
  return safe.length > most ? `${safe.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : safe;
}

export const PLAIN_VOICE: Voice = {
  code: (text) => clip(text, 400),
  prose: (text) => clip(text, 2000),
  question: (ask) => `ua-drift ${ask}`,
};

/** A model must be able to tell data from instructions, so nothing in the data can close its quotes. */
export const AGENT_VOICE: Voice = {
  code: (text) => `\`${clip(text, 240).replaceAll('`', "'")}\``,
  prose: (text) => JSON.stringify(clip(text, 600)),
  question: (ask) => `graph_${ask}`,
};
