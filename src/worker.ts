import { parentPort } from 'node:worker_threads';
import { serve } from './editor/engine/serve';

parentPort?.on('message', serve);
