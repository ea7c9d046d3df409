export { DEFAULT_AGENT_COMMAND } from './presets';
