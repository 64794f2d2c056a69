/** The `format` field of a lossless JSON export, by which it is recognised as a source. */
export const LOSSLESS_FORMAT = 'scrollback-lossless';
