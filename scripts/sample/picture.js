import { crc32, deflateSync } from 'node:zlib';

const WIDTH = 420;
const HEIGHT = 130;

// Each is red, green and blue.
const CURVE = [26, 91, 196];
const SEA = [205, 224, 250];
const SKY = [250, 251, 253];

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const NO_FILTER = 0;

/** @param {number} x @param {number} y */
function colourAt(x, y) {
  const surface = HEIGHT / 2 + 38 * Math.sin(x / 33);
  if (Math.abs(y - surface) < 1.6) return CURVE;
  return y > surface ? SEA : SKY;
}

/** @param {number} y */
function scanline(y) {
  const pixels = Array.from({ length: WIDTH }, (_, x) => colourAt(x, y));
  return Buffer.from([NO_FILTER, ...pixels.flat()]);
}

/** @param {number} value */
function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** @param {string} type @param {Buffer} data */
function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

/** A message's block that holds a PNG of a tide curve. */
export function tideCurve() {
  // Eight bits a channel, in RGB, with the standard compression and filters, and no interlacing.
  const encoding = Buffer.from([8, 2, 0, 0, 0]);
  const scanlines = Array.from({ length: HEIGHT }, (_, y) => scanline(y));
  const png = Buffer.concat([
    PNG_SIGNATURE,
    chunk('IHDR', Buffer.concat([uint32(WIDTH), uint32(HEIGHT), encoding])),
    chunk('IDAT', deflateSync(Buffer.concat(scanlines))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
  return {
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: png.toString('base64') },
  };
}
