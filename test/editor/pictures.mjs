// `node test/editor/pictures.mjs`: photographs the sample in each theme, and renews the README's picture.
import { runBundled } from './support/bundle.mjs';

process.exitCode = await runBundled('pictures/main');
