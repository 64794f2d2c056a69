/** The global function through which a data script hands over its value. */
export const DATA_RECEIVER = 'scrollbackData';

/** Browsers block `fetch` on pages opened from disk, so data is written as a classic script. */
export function dataScript(value: unknown): string {
  return jsonScript(JSON.stringify(value));
}

export function jsonScript(json: string): string {
  return `${DATA_RECEIVER}(${json})\n`;
}

export function readDataScript(script: string): unknown {
  const json = script.slice(`${DATA_RECEIVER}(`.length, -')\n'.length);
  return JSON.parse(json);
}
