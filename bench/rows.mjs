// The rows of the benchmark's table.

const MEMORY_LIMIT_MB = 300;
export const NO_TARGET = { target: undefined, met: undefined };

export const whole = (value) => Math.round(value).toLocaleString('en');
export const describe = ({ areas, files }) =>
  `${whole(files)} files in ${areas} area${areas === 1 ? '' : 's'}`;

/** A row for a figure that may be at most `limit` times its baseline's. */
export function ratioRow(work, unit, value, [baselineName, baseline], limit) {
  return {
    work,
    measured: `${whole(value)} ${unit}`,
    baseline: `${baselineName}: ${whole(baseline)} ${unit}`,
    ratio: `${(value / baseline).toFixed(2)} ×`,
    target: `${limit} ×`,
    met: value <= limit * baseline,
  };
}

export function memoryRow(work, { mb }) {
  return {
    work: `${work}: peak memory`,
    measured: `${whole(mb)} MB`,
    target: `${MEMORY_LIMIT_MB} MB`,
    met: mb <= MEMORY_LIMIT_MB,
  };
}

export const statedMemoryRow = (work, usage) => ({ ...memoryRow(work, usage), ...NO_TARGET });
