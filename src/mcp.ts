import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from './agents/mcp/server';
import { allowV8Tuning, collectGarbageEarly } from './system/runtime/v8-tuning';

allowV8Tuning();
collectGarbageEarly();
serveStdio(() => createServer(process.cwd()));
