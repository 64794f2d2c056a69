import XmlBuilder from 'fast-xml-builder';
import { documentOf } from './document.ts';
import type { Exporter } from './exporter.ts';
import type { EntryJson } from './json-shapes/public-types.ts';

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
  const xml = builder.build({ [name]: content }).replace(FORBIDDEN, '\uFFFD');
  // A parser would read a bare carriage return as a line feed.
  return xml.replaceAll('\r', '&#13;');
}

function entryElement({ text, tool, attachments, ...facts }: EntryJson): string {
  const attributes: Record<string, string> = {};
  for (const [name, value] of Object.entries<string | number | boolean | undefined>(facts)) {
    if (value !== undefined) attributes[`@${name}`] = String(value);
  }
  return element('entry', {
    ...attributes,
    text: text || undefined,
    // A tool's input has keys of its own choosing, which need not be valid names in XML.
    tool: tool && { ...tool, input: JSON.stringify(tool.input) },
    attachment: attachments,
  });
}

/** `docs/export.xsd` describes this, down to the order of the elements. */
export const xmlExporter: Exporter = {
  extension: 'xml',
  joinsSessions: true,
  *write(sessions, { metadata }) {
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<sessions>\n';
    for (const exported of sessions) {
      const { entries, ...head } = documentOf(exported, metadata);
      yield `<session id="${head.id}">\n${element('metadata', head)}`;
      for (const entry of entries) yield entryElement(entry);
      yield '</session>\n';
    }
    yield '</sessions>\n';
  },
};
