import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { checkArea } from '../../src/drift/check';
import { contentHash, ContentHasher, hashesOf } from '../../src/graph/content-hash';
import { syncArea } from '../../src/update/sync';
import { reportOn } from '../../src/report/assess';
import { readImpact } from '../../src/report/impact';
import { UserError } from '../../src/system/errors';
import { BatchParser } from '../../src/system/git/blobs';
import { sha256 } from '../support/repo';
import { freshRepo, GRAPH, MARKER, META, savedFiles, STORE } from '../support/sample';

const SEED = { seed: 20_260_109 };

/** Random bytes, random JSON, and the real text cut off, with a piece replaced, or with a value replaced. */
function garbageLike(text: string) {
  const position = fc.nat(text.length);
  const replaceValue = (path: number[], value: unknown, holder = JSON.parse(text)) => {
    const keys = Object.keys(holder);
    const key = keys[path[0] % keys.length];
    const descend = path.length > 1 && typeof holder[key] === 'object' && holder[key] !== null;
    if (key !== undefined) holder[key] = descend ? replaceValue(path.slice(1), value, holder[key]) : value;
    return holder;
  };
  return fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.json(),
    position.map((end) => text.slice(0, end)),
    fc
      .tuple(position, fc.nat(40), fc.string())
      .map(([at, length, piece]) => text.slice(0, at) + piece + text.slice(at + length)),
    {
      weight: 4,
      arbitrary: fc
        .tuple(fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), fc.jsonValue())
        .map(([path, value]) => JSON.stringify(replaceValue(path, value))),
    },
  );
}

test.each([STORE, GRAPH, META, MARKER, '.ua/drift/marked.json'])(
  'garbage in %s never makes a stale area fresh',
  async (file) => {
    const repo = freshRepo().write({ 'src/db.ts': 'export function other() {}\n' });
    const area = areaAt(repo.root, '.');
    await checkArea(area, { markers: 'write' });
    await fc.assert(
      fc.asyncProperty(garbageLike(repo.read(file)), async (garbage) => {
        repo.write({ [file]: garbage });
        const report = await reportOn(area, { markers: 'write' });
        await readImpact(report);
        expect(report.state).toMatch(file === STORE ? /stale|unknown/ : /stale/);
        expect(report.reason ?? '').not.toContain('could not be checked');
      }),
      { ...SEED, numRuns: 60 },
    );
  },
);

test('a sync of a garbled graph saves it or refuses it, and never crashes', async () => {
  const repo = freshRepo().write({
    'src/db.ts': null,
    'src/log.ts': null,
    'lib/log.ts': freshRepo().read('src/log.ts'),
  });
  const store = repo.read(STORE);
  await fc.assert(
    fc.asyncProperty(garbageLike(repo.read(GRAPH)), async (garbage) => {
      repo.write({ [GRAPH]: garbage, [STORE]: store, '.ua/drift/x': '' }).write({ '.ua/drift': null });
      const before = savedFiles(repo);
      await syncArea(areaAt(repo.root, '.')).then(
        ({ report }) => expect(report.changes.map((change) => change.path)).not.toContain('src/db.ts'),
        (error) => expect([error, savedFiles(repo)]).toEqual([expect.any(UserError), before]),
      );
    }),
    { ...SEED, numRuns: 40 },
  );
});

const inPieces = (bytes: Buffer, size: number) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) => bytes.subarray(n * size, (n + 1) * size));
const trickyBytes = fc
  .array(fc.constantFrom(0x0a, 0x0d, 0x61, 0xc3, 0xa9, 0xe2, 0x82, 0xac, 0xf0, 0x9f, 0xff))
  .map((bytes) => Buffer.from(bytes));

test('hashing in pieces equals hashing the whole', () => {
  fc.assert(
    fc.property(trickyBytes, fc.integer({ min: 1, max: 5 }), (bytes, size) => {
      const hasher = new ContentHasher();
      for (const piece of inPieces(bytes, size)) hasher.write(piece);
      const text = bytes.toString();
      const lf = bytes.filter((byte, at) => byte !== 0x0d || bytes[at + 1] !== 0x0a);
      const ending = isUtf8(bytes) ? '' : hash('sha256', lf).slice(0, 16);
      const expected = [text, text.replace(/\r\n/g, '\n'), text.replace(/\r?\n/g, '\r\n')].map(
        (form) => sha256(form) + ending,
      );
      expect([hasher.digest(), hashesOf(bytes), contentHash(bytes)]).toEqual([
        expected,
        expected,
        expected[0],
      ]);
    }),
    { ...SEED, numRuns: 1000 },
  );
});

test("git's blobs are read whole however they arrive, and garbage after them adds none", () => {
  fc.assert(
    fc.property(
      fc.array(trickyBytes),
      fc.integer({ min: 1, max: 30 }),
      fc.uint8Array(),
      (blobs, size, garbage) => {
        const records = blobs.flatMap((blob) => [
          Buffer.from(`ff missing\nab blob ${blob.length}\n`),
          blob,
          Buffer.from('\n'),
        ]);
        const found: Buffer[] = [];
        const parser = new BatchParser(() => {
          const chunks: Buffer[] = [];
          return { write: (chunk) => chunks.push(chunk), end: () => found.push(Buffer.concat(chunks)) };
        });
        for (const piece of inPieces(Buffer.concat([...records, garbage]), size)) parser.push(piece);
        expect(found).toEqual(blobs);
      },
    ),
    SEED,
  );
});
