import { parse as parseToml, TomlError } from 'smol-toml';
import { decodeText } from '../../system/encoding';
import type { Slot } from './slots';

/** Why a settings file cannot take an entry, in words that follow its name; undefined if it can. */
export function findFault(slot: Slot, text: string): string | undefined {
  if (/^(\xff\xfe|\xfe\xff)/.test(text)) return 'is saved as UTF-16 instead of UTF-8';
  try {
    if (slot.file.endsWith('.toml')) parseToml(decodeText(Buffer.from(text, 'latin1')));
  } catch (error) {
    if (error instanceof TomlError) return `does not parse at line ${error.line}`;
    throw error;
  }
  return slot.find(text) ? undefined : 'does not parse as settings';
}
