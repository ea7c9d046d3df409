import { Arg, DockerfileParser, Env, From, type Instruction } from 'dockerfile-ast';
import type { Definition, Outline } from '../../outline/outline';
import { digestText } from '../definitions';
import { checkLimit } from '../limits';

type Variables = Map<string, string>;

const VARIABLE = /\$(?:(\w+)|\{(\w+)(?::?-[^${}]*)?\})/g;
/** Variables that repeat each other would double in length at every line. */
const MAX_VALUE = 300;

/** A Dockerfile's outline is its stages, each with its base, its ports and the stages that it copies from. */
export function read(text: string): Partial<Outline> {
  checkLimit('dockerfileLength', text.length);
  const stages: [From, ...Instruction[]][] = [];
  const globals: Variables = new Map();
  for (const instruction of DockerfileParser.parse(text).getInstructions()) {
    if (instruction instanceof From) stages.push([instruction]);
    else if (stages.length === 0) assign(instruction, globals, globals);
    else stages.at(-1)?.push(instruction);
  }
  const lines = text.split('\n');
  const seen = new Map<string, number>();
  const inherited = new Map<string, Variables>();
  const definitions = stages.map((stage): Definition => {
    const [from] = stage;
    const [written = ''] = wordsOf(from);
    const [image, base] = [withoutTag(written), withoutTag(expand(written, globals))];
    // Stages without a name go by their image, which several may share.
    const name = from.getBuildStage() ?? image.slice(image.lastIndexOf('/') + 1);
    const number = (seen.get(name) ?? 0) + 1;
    seen.set(name, number);
    const variables = new Map(inherited.get(base));
    inherited.set(from.getBuildStage() ?? '', variables);
    const parts = new Set([`from ${base}`]);
    for (const instruction of stage) {
      assign(instruction, variables, globals);
      for (const part of listParts(instruction, variables)) parts.add(part);
    }
    const [first, last] = [from.getRange().start.line, (stage.at(-1) ?? from).getRange().end.line];
    const code = lines.slice(first, last + 1).filter((line) => !/^\s*#/.test(line));
    return {
      type: 'service',
      kind: 'stage',
      name: number === 1 ? name : `${name}-${number}`,
      lineRange: [first + 1, last + 1],
      parts: [...parts],
      digest: digestText([...code, ...parts].join('\n').replaceAll('\\\n', ' ').replace(/\s+/g, ' ').trim()),
    };
  });
  return { definitions };
}

function wordsOf(instruction: Instruction): string[] {
  return instruction.getArguments().map((argument) => argument.getValue());
}

function withoutTag(image: string): string {
  return image.replace(/@.*|:[^/}]*$|:\$.*/, '');
}

/** An `ARG` without a value takes the one that it has before the first stage. */
function assign(instruction: Instruction, variables: Variables, globals: Variables): void {
  if (!(instruction instanceof Arg || instruction instanceof Env)) return;
  for (const property of instruction.getProperties()) {
    const [name, written] = [property.getName(), property.getValue()];
    const value = written === null ? globals.get(name) : expand(written, variables);
    if (value !== undefined) variables.set(name, value);
  }
}

/** A variable that the file gives no value stays as it is written. */
function expand(text: string, variables: Variables): string {
  return text
    .replace(
      VARIABLE,
      (written, plain?: string, braced?: string) => variables.get(plain ?? braced ?? '') ?? written,
    )
    .slice(0, MAX_VALUE);
}

function listParts(instruction: Instruction, variables: Variables): string[] {
  const keyword = instruction.getKeyword();
  if (keyword === 'EXPOSE')
    return wordsOf(instruction)
      .flatMap((word) => expand(word, variables).split(' '))
      .map((port) => `port ${port.replace(/\/tcp$/i, '')}`);
  const source = keyword === 'COPY' && /--from=([^\s:@]+)/.exec(instruction.getTextContent())?.[1];
  return source ? [`copy from ${source}`] : [];
}
