import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';

/**
 * Adds a prompt and its paid answer to a transcript, so that its costs and reports change too.
 * @param {string} path
 */
export function appendMessage(path) {
  const word = randomUUID().replaceAll('-', '').slice(0, 22);
  const answer = {
    id: `msg_01${word}`,
    model: 'claude-opus-4-8',
    content: [{ type: 'text', text: `Done with ${word}.` }],
    usage: { input_tokens: 9000, output_tokens: 500 },
  };
  const records = [
    { type: 'user', message: { content: 'One more thing' } },
    { type: 'assistant', message: answer },
  ];
  const timestamp = new Date().toISOString();
  const lines = records.map((record) =>
    JSON.stringify({ ...record, uuid: randomUUID(), timestamp }),
  );
  appendFileSync(path, `\n${lines.join('\n')}\n`);
}
