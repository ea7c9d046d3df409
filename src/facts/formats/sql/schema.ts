import type { Code } from '../../outline/code';
import type { Definition } from '../../outline/outline';
import { digestText, joinNamesakes } from '../definitions';
import { findName, findObjectWord, show, splitAtCommas, type Tokens, wordOf } from './statements';
import { findTable } from './tables';

interface Table {
  readonly name: string;
  /** Several, if the file creates it in more than one way. */
  readonly creations: { readonly statement: Tokens; readonly definition: Definition }[];
  readonly alterations: Tokens[];
  /** The number of unquoted routines before it. */
  readonly routines: number;
}

/** The tables and views that a file's statements leave when they run in order. */
export class Schema {
  private readonly tables = new Map<string, Table>();
  /** Each table's name as it is written, by its normal form. */
  private readonly spellings = new Map<string, string>();
  private routines = 0;

  constructor(private readonly code: Code) {}

  run(statement: Tokens): void {
    const at = findObjectWord(statement);
    const head = statement
      .slice(0, at + 1)
      .map(wordOf)
      .join(' ');
    const verb = /^(alter|drop|rename) (?:materialized |foreign )?(?:table|view)$/.exec(head)?.[1];
    const rest = statement.slice(at + 1);
    if (verb === 'alter') this.alter(rest);
    else if (verb === 'rename') for (const item of splitAtCommas(rest)) this.alter(item);
    else if (verb === 'drop') for (const item of splitAtCommas(rest)) this.drop(findName(item, 0).name);
    else if (/^create .*(function|procedure|trigger)$/.test(head) && hasOpenBody(rest)) this.routines++;
    else this.create(statement);
  }

  /** @returns The definitions, and the statements that they stand for. */
  describe(): { definitions: Definition[]; creators: Set<Tokens> } {
    const tables = [...this.tables.values()];
    const definitions = tables.flatMap(({ name, creations, alterations }) =>
      joinNamesakes(creations.map(({ definition }) => ({ ...definition, name }))).map((table) =>
        alterations.length === 0
          ? table
          : { ...table, digest: digestText([table.digest, ...alterations.map(show)].join(';')) },
      ),
    );
    return {
      definitions: definitions.sort((a, b) => a.lineRange[0] - b.lineRange[0]),
      creators: new Set(tables.flatMap(({ creations }) => creations.map(({ statement }) => statement))),
    };
  }

  private create(statement: Tokens): void {
    const definition = findTable(statement, this.code);
    if (!definition) return;
    const { name } = definition;
    const table = this.tables.get(name) ?? { name, creations: [], alterations: [], routines: this.routines };
    table.creations.push({ statement, definition });
    this.add(table);
  }

  private alter(tokens: Tokens): void {
    const { name, end } = findName(tokens, 0);
    const table = this.find(name);
    if (!table) return;
    const action = tokens.slice(end);
    table.alterations.push(action);
    const newName = findNewName(table.name, action);
    if (newName && this.drop(name)) this.add({ ...table, name: newName });
  }

  /** Where an unquoted routine ends is not known, and what it drops is not dropped by creating it. */
  private drop(name: string): boolean {
    const table = this.find(name);
    return table?.routines === this.routines && this.tables.delete(table.name);
  }

  private add(table: Table): void {
    this.tables.set(table.name, table);
    this.spellings.set(normalise(table.name), table.name);
  }

  private find(name: string): Table | undefined {
    return this.tables.get(name) ?? this.tables.get(this.spellings.get(normalise(name)) ?? '');
  }
}

function normalise(name: string): string {
  return name.toLowerCase().replace(/^(public|dbo|main)\./, '');
}

function hasOpenBody(routine: Tokens): boolean {
  const isQuoted = (index: number): boolean => routine[index]?.kind === 'string';
  return routine.some((token, index) => /^(begin|as)$/.test(wordOf(token)) && !isQuoted(index + 1));
}

/** From `RENAME TO b`, `SET SCHEMA s`, and MySQL's `RENAME b` and `TO b`. A renamed column gives none. */
function findNewName(name: string, action: Tokens): string | undefined {
  const words = action.slice(0, 2).map(wordOf).join(' ');
  const [lead] = /^(?:rename (?:to|as)$|set schema$|rename(?= )|to(?= ))/.exec(words) ?? [];
  if (!lead) return undefined;
  const { name: given, end } = findName(action, lead.split(' ').length);
  if (!given || (action[end] && action[end].text !== ',')) return undefined;
  const own = name.lastIndexOf('.') + 1;
  if (lead === 'set schema') return `${given}.${name.slice(own)}`;
  return given.includes('.') ? given : name.slice(0, own) + given;
}
