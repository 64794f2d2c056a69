import { crc32, deflateSync } from 'node:zlib';

const [WIDTH, HEIGHT] = [420, 130];

/** @param {string} type @param {Buffer} data @returns {Buffer} */
function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const framed = Buffer.alloc(body.length + 8);
  framed.writeUInt32BE(data.length);
  body.copy(framed, 4);
  framed.writeUInt32BE(crc32(body), body.length + 4);
  return framed;
}

/** @returns {{ type: string, source: Record<string, string> }} An image block holding a PNG of a tide curve. */
export function tideCurve() {
  const rows = Array.from({ length: HEIGHT }, (_, y) => {
    const pixels = Array.from({ length: WIDTH }, (_pixel, x) => {
      const depth = y - (HEIGHT / 2 + 38 * Math.sin(x / 33));
      return Math.abs(depth) < 1.6 ? [26, 91, 196] : depth > 0 ? [205, 224, 250] : [250, 251, 253];
    });
    return Buffer.from([0, ...pixels.flat()]);
  });
  const header = Buffer.from([0, 0, WIDTH >> 8, WIDTH & 255, 0, 0, 0, HEIGHT, 8, 2, 0, 0, 0]);
  const signature = Buffer.from('89504e470d0a1a0a', 'hex');
  const png = Buffer.concat([
    signature,
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.concat(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
  return {
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: png.toString('base64') },
  };
}
