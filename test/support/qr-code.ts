import jsQR from 'jsqr';
import { PNG } from 'pngjs';

/** Decodes the QR code in a screenshot of `target`, a page or a locator. */
export async function scanQrCode(target) {
  const { data, width, height } = PNG.sync.read(await target.screenshot());
  return jsQR(new Uint8ClampedArray(data), width, height)?.data;
}
