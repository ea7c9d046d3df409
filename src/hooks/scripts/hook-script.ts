import { blockIn, withBlock, withoutBlock } from '../edits/blocks';
import type { HookName } from '../git-event';
import { LAUNCHER, OWN_LAUNCHER, TEAM_FOLDER } from '../layout';
import { SET_ASIDE } from './managers';

const SHEBANG = '#!/bin/sh\n';
/** pre-commit reads the shebang itself, and finds no /bin/sh on Windows. */
const ENV_SHEBANG = '#!/usr/bin/env sh\n';
/** Our lines come first, where no `exit` or `exec` can skip them. Husky 8 runs a hook anew from its own line. */
const PREAMBLE = /^(#!.*(\r?\n|$))?(\s*\. .*husky\.sh"?\r?\n)?/;
/** A script that starts in sh only to have another language read the same file. */
const HANDS_ITSELF_ON =
  /\bexec\b.*\b(node|deno|bun|python|uv|perl|ruby|php|tclsh|guile)[\d.]*\b[^()`\n]*[ <]"?\$0"?(\s|$)/;

/** What a hook calls: this clone's launcher, the team's launcher, or the team's hook of the same name. */
export type Callee = 'own-launcher' | 'team-launcher' | 'team-hook';
const CALLEES: readonly Callee[] = ['own-launcher', 'team-launcher', 'team-hook'];

/** The call of this clone's launcher. It cannot fail, and leaves stdin to the rest of the hook. */
export function ownCall(name: HookName): string {
  return `/bin/sh ${OWN_LAUNCHER} hook ${name} "$@" </dev/null 2>/dev/null || true`;
}

function linesCalling(callee: Callee, name: HookName): string[] {
  if (callee === 'own-launcher') return [ownCall(name)];
  const script = callee === 'team-hook' ? name : `${LAUNCHER} hook ${name}`;
  return [
    `if [ -f ${TEAM_FOLDER}/${LAUNCHER} ]; then`,
    `  /bin/sh ${TEAM_FOLDER}/${script} "$@" </dev/null || true`,
    'else',
    `  ${ownCall(name)}`,
    'fi',
  ];
}

/** What our block in a hook calls; undefined if there is no block, or not one that this release writes. */
export function calleeOf(text: string, name: HookName): Callee | undefined {
  const block = blockIn(text)?.join('\n');
  return CALLEES.find((callee) => linesCalling(callee, name).join('\n') === block);
}

/** The first line of a hook that we create. */
export function shebangFor(file: string): string {
  return file.endsWith(SET_ASIDE.preCommit) ? ENV_SHEBANG : SHEBANG;
}

export function withCall(text: string, callee: Callee, name: HookName): string {
  return withBlock(text, linesCalling(callee, name), PREAMBLE);
}

/** The lines of a hook that someone else wrote, without comments. */
export function foreignLines(text: string): string[] {
  return withoutBlock(text)
    .split(/\r?\n/)
    .filter((line) => !/^\s*(#|$)/.test(line));
}

/** Whether nothing is left of a file but what we would have started it with. */
export function isBlank(text: string): boolean {
  return ['', SHEBANG, ENV_SHEBANG].includes(text);
}

/** Git runs a text without a shebang with sh. */
export function isShellScript(text: string): boolean {
  if (text.includes('\0') || HANDS_ITSELF_ON.test(text)) return false;
  return !text.startsWith('#!') || /^#!.*[/ ](ba|da|a|k|mk|z)?sh(\.exe)?(\s|$)/.test(text);
}
