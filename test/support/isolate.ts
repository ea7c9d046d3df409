// Runs before every test file.
import { afterAll } from 'vitest';
import { enterSandbox } from './sandbox';

afterAll(enterSandbox());
