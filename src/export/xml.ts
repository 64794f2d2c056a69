import XmlBuilder from 'fast-xml-builder';
import type { Exporter } from './exporter.ts';
import { documentOf } from './json.ts';

/** XML has no way to write these at all. */
// eslint-disable-next-line no-control-regex
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\uFFFE\uFFFF\p{Cs}]/gu;

const builder = new XmlBuilder({
  format: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  suppressBooleanAttributes: false,
});

function element(name: string, content: object): string {
  return builder.build({ [name]: content }).replace(FORBIDDEN, '\uFFFD');
}

export const xmlExporter: Exporter = {
  extension: 'xml',
  joinsSessions: true,
  *write(sessions, { metadata }) {
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<sessions>\n';
    for (const exported of sessions) {
      const { entries, ...head } = documentOf(exported, metadata);
      yield `<session id="${head.id}">\n${element('metadata', head)}`;
      for (const { text, tool, attachments, ...facts } of entries) {
        const attributes = Object.entries<string | number | boolean | undefined>(facts).filter(
          ([, value]) => value !== undefined,
        );
        // A tool's input has keys of its own choosing, which need not be valid names.
        const content = {
          text: text || undefined,
          tool: tool && { ...tool, input: JSON.stringify(tool.input) },
          attachment: attachments,
        };
        yield element('entry', {
          ...Object.fromEntries(attributes.map(([name, value]) => [`@${name}`, String(value)])),
          ...content,
        });
      }
      yield '</session>\n';
    }
    yield '</sessions>\n';
  },
};
