import type { EXPORT_FORMATS } from '../config/choices.ts';
import type { Exporter } from './exporter.ts';

export type Format = (typeof EXPORT_FORMATS)[number];

/** Each is loaded when it is used, since some bring large libraries. */
export const EXPORTERS: Record<Format, () => Promise<Exporter>> = {
  markdown: async () => (await import('./markdown.ts')).markdownExporter,
  json: async () => (await import('./json.ts')).jsonExporter,
  jsonl: async () => (await import('./json.ts')).jsonLinesExporter,
  html: async () => (await import('./html.ts')).htmlExporter,
  text: async () => (await import('./text.ts')).textExporter,
  xml: async () => (await import('./xml.ts')).xmlExporter,
  csv: async () => (await import('./csv.ts')).csvExporter,
  sqlite: async () => (await import('./sqlite/exporter.ts')).sqliteExporter,
};

export const LOSSLESS_EXPORTERS: Partial<Record<Format, () => Promise<Exporter>>> = {
  json: async () => (await import('./lossless.ts')).losslessJsonExporter,
  jsonl: async () => (await import('./lossless.ts')).losslessLinesExporter,
};
