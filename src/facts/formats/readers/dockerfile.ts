import { DockerfileParser, From, type Instruction } from 'dockerfile-ast';
import type { Definition, Outline } from '../../outline/outline';
import { digestText } from '../definitions';
import { checkLimit } from '../limits';

/** A Dockerfile's outline is its stages, each with its base, its ports and the stages that it copies from. */
export function read(text: string): Partial<Outline> {
  checkLimit('dockerfileLength', text.length);
  const stages: [From, ...Instruction[]][] = [];
  for (const instruction of DockerfileParser.parse(text).getInstructions()) {
    if (instruction instanceof From) stages.push([instruction]);
    else stages.at(-1)?.push(instruction);
  }
  const lines = text.split('\n');
  const seen = new Map<string, number>();
  const definitions = stages.map((stage): Definition => {
    const [from] = stage;
    const image = wordsOf(from)[0]?.replace(/@.*|:[^/}]*$|:\$.*/, '') ?? '';
    // Stages without a name go by their image, which several may share.
    const name = from.getBuildStage() ?? image.slice(image.lastIndexOf('/') + 1);
    const number = (seen.get(name) ?? 0) + 1;
    seen.set(name, number);
    const [first, last] = [from.getRange().start.line, (stage.at(-1) ?? from).getRange().end.line];
    const code = lines.slice(first, last + 1).filter((line) => !/^\s*#/.test(line));
    return {
      type: 'service',
      kind: 'stage',
      name: number === 1 ? name : `${name}-${number}`,
      lineRange: [first + 1, last + 1],
      parts: [...new Set([`from ${image}`, ...stage.flatMap(listParts)])],
      digest: digestText(code.join('\n').replaceAll('\\\n', ' ').replace(/\s+/g, ' ').trim()),
    };
  });
  return { definitions };
}

function wordsOf(instruction: Instruction): string[] {
  return instruction.getArguments().map((argument) => argument.getValue());
}

function listParts(instruction: Instruction): string[] {
  const keyword = instruction.getKeyword();
  if (keyword === 'EXPOSE') return wordsOf(instruction).map((port) => `port ${port.replace(/\/tcp$/i, '')}`);
  const source = keyword === 'COPY' && /--from=([^\s:@]+)/.exec(instruction.getTextContent())?.[1];
  return source ? [`copy from ${source}`] : [];
}
